#include "kernels/reed_muller.h"

#include <bitset>

#include "base/buffer.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using kernels::Sign;
using Reals = std::vector<float>;

// Algorithm 2 as the paper prints it, on words of +1 and -1. Halving and signs are exact except near
// underflow, and `volatile` keeps a compiler from fusing the roundings there.
Reals textbook_decode(const Reals& y, size_t r) {
  const size_t half = y.size() / 2;
  Reals word(y.size());
  if (y.size() == size_t{1} << r) {
    std::transform(y.begin(), y.end(), word.begin(), [](float value) { return value < 0 ? -1.0F : 1.0F; });
    return word;
  }
  Reals input(half);
  for (size_t i = 0; i < half; ++i) input[i] = r == 0 ? y[i] + y[half + i] : y[i] * y[half + i];
  const Reals v = textbook_decode(input, r == 0 ? 0 : r - 1);
  if (r == 0) return Reals(y.size(), v[0]);
  for (size_t i = 0; i < half; ++i) {
    const volatile float first = y[i] / 2, second = y[half + i] / 2;
    input[i] = first + second * v[i];
  }
  const Reals u = textbook_decode(input, r);
  for (size_t i = 0; i < half; ++i) {
    word[i] = u[i];
    word[half + i] = u[i] * v[i];
  }
  return word;
}

Reals as_reals(const AlignedVector<Sign>& word) {
  Reals reals;
  for (const Sign sign : word) reals.push_back(sign == 0 ? 1.0F : sign == kernels::kNegative ? -1.0F : 0.0F);
  return reals;
}

Reals kernel_decode(const Reals& y, size_t r, size_t m) {
  AlignedVector<float> soft(y.begin(), y.end());
  soft.resize(2 * y.size());
  AlignedVector<Sign> word(y.size());
  kernels::reed_muller().decode(word.data(), soft.data(), r, m);
  return as_reals(word);
}

}  // namespace

TEST_CASE("the Reed-Muller kernel decodes as the textbook does", "[kernels][kat]") {
  SeededRandom random(1);
  const std::vector<std::function<float()>> sources{
      [&] { return random.below(2) == 0 ? 1.0F : -1.0F; },  // Many ties and negative zeros.
      [&] { return (static_cast<float>(random.below(2001)) - 1000) / 1000; },
      [&] { return (static_cast<float>(random.below(9)) - 4) * 1e-22F; },  // Products underflow.
  };
  for (size_t m = 6; m <= kernels::kMaxReedMullerM; ++m) {
    for (size_t r = 0; r <= 6; ++r) {
      for (const auto& source : sources) {
        CAPTURE(r, m);
        Reals y(size_t{1} << m);
        std::generate(y.begin(), y.end(), source);
        const Reals expected = textbook_decode(y, r);
        for_each_backend([&] { CHECK(kernel_decode(y, r, m) == expected); });
      }
    }
  }
}

TEST_CASE("the Reed-Muller kernel corrects up to half the distance", "[kernels][kat]") {
  constexpr size_t kM = 9;
  SeededRandom random(2);
  for (size_t r = 0; r <= 6; ++r) {
    Reals codeword(1 << kM, 1);
    for (size_t monomial = 0; monomial < codeword.size(); ++monomial) {
      if (std::bitset<kM>(monomial).count() > r || random.below(2) == 0) continue;
      for (size_t i = 0; i < codeword.size(); ++i) codeword[i] *= (i & monomial) == monomial ? -1 : 1;
    }
    Reals received = codeword;
    for (size_t errors = 1; errors < size_t{1} << (kM - r - 1); ++errors) {
      received[random.below(received.size())] *= -1;
    }
    for_each_backend([&] { CHECK(kernel_decode(received, r, kM) == codeword); });
  }
}

TEST_CASE("the Reed-Muller steps compose to one decoding", "[kernels][kat]") {
  for_each_backend([] {
    const kernels::ReedMullerKernels& kernel = kernels::reed_muller();
    SeededRandom random(3);
    std::array<uint64_t, 4> bits{random.next(), random.next(), random.next(), random.next()};
    const auto unpacked = [&] {
      Reals reals;
      for (size_t i = 0; i < 256; ++i) reals.push_back((bits[i / 64] >> i % 64 & 1) != 0 ? -1.0F : 1.0F);
      return reals;
    };
    const Reals expected = textbook_decode(unpacked(), 3);

    AlignedVector<float> soft(256), child(256);
    AlignedVector<Sign> word(256);
    kernel.to_soft(soft.data(), bits.data(), 256);
    kernel.soft_for_v(child.data(), soft.data(), 128);
    kernel.decode(&word[128], child.data(), 2, 7);
    kernel.soft_for_u(child.data(), soft.data(), &word[128], 128);
    kernel.decode(word.data(), child.data(), 3, 7);
    kernel.join(word.data(), 128);
    kernel.to_bits(bits.data(), word.data(), 256);
    CHECK(unpacked() == expected);
  });
}

}  // namespace pqsig::test
