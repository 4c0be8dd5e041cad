// eMLE-Sig 2.0: Table 1's moduli, Table 2's norms of k1, and Table 3's costs of guessing.
#include <algorithm>
#include <array>

#include "attacks/experiments/report.h"
#include "schemes/emle/keys.h"
#include "schemes/emle/levels.h"

namespace pqsig::test {
namespace {

using namespace detail::emle;
using Noise = std::vector<double>;  // The paper's k1: how many times p[1] was added to each entry.

// The paper reports the least value that it saw, and does not say in how many keys.
constexpr size_t kKeys = 500;

// One measure of the noise in each half of each key, in rising order.
std::vector<double> survey(const Instance& instance, double (*measure)(const Noise&)) {
  AesSampler sampler(SeededRandom(1).bytes(32));
  std::vector<double> values;
  for (size_t i = 0; i < kKeys; ++i) {
    SecretHalves key{};
    decode_secret_key(instance, generate(instance, sampler).secret_key, key);
    for (const Layers& half : key) {
      Noise noise(half.middle.begin(), half.middle.begin() + instance.n);
      for (double& entry : noise) entry = std::floor(entry / instance.middle_modulus);
      values.push_back(measure(noise));
    }
  }
  std::sort(values.begin(), values.end());
  return values;
}

double norm(const Noise& noise) {
  double squares = 0;
  for (const double entry : noise) squares += entry * entry;
  return std::sqrt(squares);
}

// Section 5.4's prose, as we read it: guess which entries exceed the threshold, and by how much each does.
double guessing_bits(const Noise& noise) {
  constexpr double kThreshold = 912;
  double large = 0;
  double bits = 0;
  for (const double entry : noise) {
    if (std::abs(entry) <= kThreshold) continue;
    ++large;
    bits += std::log2(std::abs(entry) - kThreshold);
  }
  return bits + log2_binomial(noise.size(), large);
}

size_t next_prime(size_t number) {
  for (size_t divisor = 2; divisor * divisor <= number + 1; ++divisor) {
    if ((number + 1) % divisor == 0) return next_prime(number + 1);
  }
  return number + 1;
}

void print_survey(const EmleLevel& level, const std::vector<double>& values, int theirs) {
  print_row("Level " + level.numeral + ", least of " + std::to_string(kKeys) + " keys", decimal(values[0], 0),
            theirs);
  print_row("Level " + level.numeral + ", median", decimal(values[values.size() / 2], 0), "-");
}

}  // namespace

TEST_CASE("eMLE's middle moduli follow from its rule", "[emle]") {
  print_heading("eMLE, Table 1: p[1]");
  for_each_emle_level([](const EmleLevel& level) {
    const size_t n = level.instance->n;
    const size_t bottom = next_prime(kChallengeBound);
    const size_t middle = next_prime(n / 2 * (kChallengeBound - 1) * bottom + bottom + n);
    print_row("Level " + level.numeral, middle, level.instance->middle_modulus);
    CHECK(middle == static_cast<size_t>(level.instance->middle_modulus));
  });
}

TEST_CASE("eMLE's noise has the norms of its Table 2", "[emle]") {
  constexpr std::array kPrinted{11'000, 27'000, 76'000};
  print_heading("eMLE, Table 2: the norm of k1");
  for_each_emle_level([&](const EmleLevel& level) {
    const std::vector<double> norms = survey(*level.instance, norm);
    print_survey(level, norms, kPrinted.at(level.index));
    // The paper's least is one of the lower values here.
    CHECK(norms[0] < kPrinted.at(level.index));
    CHECK(norms[norms.size() / 2] > kPrinted.at(level.index));
  });
}

TEST_CASE("eMLE's costs of guessing are computed as for its Table 3", "[emle]") {
  constexpr std::array kPrintedForNoise{145, 530, 978};
  constexpr std::array kPrintedForKey{202, 304, 405};
  print_heading("eMLE, Table 3: bits to guess the noise, by our reading of section 5.4");
  for_each_emle_level([&](const EmleLevel& level) {
    const std::vector<double> bits = survey(*level.instance, guessing_bits);
    print_survey(level, bits, kPrintedForNoise.at(level.index));
    CHECK(bits[bits.size() / 2] > kPrintedForNoise.at(level.index));
  });
  print_heading("eMLE, Table 3: bits to guess x1 or x2");
  for_each_emle_level([&](const EmleLevel& level) {
    const double bits = level.instance->n * std::log2(2 * kMaxSecret + 1);
    print_row("Level " + level.numeral, decimal(bits), kPrintedForKey.at(level.index));
    CHECK(std::floor(bits) == kPrintedForKey.at(level.index));
  });
}

}  // namespace pqsig::test
