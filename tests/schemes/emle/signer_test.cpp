#include "schemes/emle/signer.h"

#include <numeric>

#include "levels.h"

namespace pqsig::test {
namespace {

using namespace detail::emle;

KeyPair seeded_keys(const EmleLevel& level, uint64_t seed) {
  AesSampler sampler(SeededRandom(seed).bytes(32));
  return generate(*level.instance, sampler);
}

}  // namespace

TEST_CASE("eMLE needs as many signing attempts as the authors' code", "[emle]") {
  constexpr std::array kMeanAttempts{1.40, 1.21, 1.16};
  for_each_emle_level([&](const EmleLevel& level) {
    SeededRandom random(1);
    double attempts = 0;
    size_t valid = 0;
    for (uint64_t seed = 0; seed < 500; ++seed) {
      const KeyPair keys = seeded_keys(level, seed);
      const LayerSigner signer(level.instance, keys.secret_key);
      const auto verifier = level.scheme.load_verifier(keys.public_key);
      for (size_t i = 0; i < 4; ++i) {
        const Bytes message = random.bytes(i);
        const LayerSigner::Result result = signer.sign_counting(message, random.bytes(32));
        attempts += static_cast<double>(result.attempts);
        valid += verifier->verify(message, result.signature) ? 1 : 0;
      }
    }
    CHECK(valid == 2000);
    CHECK(std::abs(attempts / 2000 - kMeanAttempts[level.index]) < 0.1);
  });
}

TEST_CASE("eMLE noise has the shape of Algorithm 2", "[emle]") {
  constexpr std::array<Limits, 3> kBudgets{{{30072, 30120}, {81469, 81541}, {244603, 244699}}};
  for_each_emle_level([&](const EmleLevel& level) {
    const Instance& instance = *level.instance;
    Vector largest{};
    std::fill_n(largest.begin(), instance.n, instance.middle_modulus - 1);
    CHECK(noise_budget(instance, largest) == kBudgets[level.index].least);
    const int32_t budget = noise_budget(instance, {});
    CHECK(budget == kBudgets[level.index].most);

    AesSampler sampler(SeededRandom(2).bytes(32));
    for (const auto& [purpose, scale] : {std::pair{Purpose::kKey, 1}, {Purpose::kSignature, 2}}) {
      for (size_t i = 0; i < 50; ++i) {
        Vector multiples{};
        const int32_t small_sum = draw_noise(instance, budget, purpose, sampler, multiples);
        const int32_t total = scale * budget;
        CHECK(std::accumulate(multiples.begin(), multiples.end(), 0) == total - total / 3 + small_sum);
        const int32_t bound = 16 * scale * static_cast<int32_t>(instance.n);
        CHECK(std::count_if(multiples.begin(), multiples.end(), [&](int32_t m) { return m < -bound; }) <= 2);
      }
    }
  });
}

TEST_CASE("eMLE keys have small and balanced secrets", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    for (uint64_t seed = 0; seed < 50; ++seed) {
      SecretHalves key{};
      decode_secret_key(*level.instance, seeded_keys(level, seed).secret_key, key);
      int32_t sum = 0;
      for (const Layers& half : key) sum = std::accumulate(half.x.begin(), half.x.end(), sum);
      CHECK(std::abs(sum) < static_cast<int32_t>(level.instance->n / 2));
    }
  });
}

TEST_CASE("eMLE names what is wrong with a damaged secret key", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    const Instance& instance = *level.instance;
    const KeyPair good = seeded_keys(level, 3);
    const auto refusal = [&](ByteView bytes) {
      const Error error = error_of([&] { level.scheme.load_signer(bytes); });
      CHECK(error.code() == Errc::kMalformedKey);
      return std::string(error.what());
    };
    // Encoding gives the damaged key a matching hash, so that only the damage itself is left to find.
    const auto refusal_after = [&](size_t half, const std::function<void(Layers&)>& damage) {
      SecretHalves key{};
      decode_secret_key(instance, good.secret_key, key);
      damage(key[half]);
      return refusal(encode_keys(instance, key).secret_key);
    };
    const size_t last = instance.n - 1;
    const int32_t huge = INT32_MAX / 2 / instance.middle_modulus * instance.middle_modulus;
    for (const size_t half : {0, 1}) {
      CHECK(contains(refusal_after(half, [&](Layers& key) { key.x[last] = 5; }), "outside [-4, 4]"));
      CHECK(contains(refusal_after(half, [&](Layers& key) { key.x[0] = -5; }), "outside [-4, 4]"));
      CHECK(contains(refusal_after(half, [&](Layers& key) { key.bottom[last] += 5; }), "bottom layer"));
      CHECK(contains(refusal_after(half, [&](Layers& key) { key.middle[last] += 1; }), "middle layer"));
      CHECK(contains(refusal_after(half, [&](Layers& key) { key.middle[last] += huge; }), "noise"));
      CHECK(contains(refusal_after(half, [&](Layers& key) { key.middle[last] -= huge; }), "noise"));
    }
    CHECK(contains(refusal(with_bit_flipped(good.secret_key, 8 * good.secret_key.size() - 1)), "hash"));
    for (size_t byte = 0; byte < good.secret_key.size(); ++byte) {
      refusal(with_bit_flipped(good.secret_key, 8 * byte + byte % 7));
    }
  });
}

TEST_CASE("eMLE gives up on a key that cannot sign", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    // Consistent in every part, but its middle layer is so negative that no attempt passes.
    const Instance& instance = *level.instance;
    SecretHalves key{};
    Vector multiples{};
    multiples.fill(-16 * static_cast<int32_t>(instance.n));
    for (Layers& half : key) {
      embed(instance, instance.key_offset, half);
      add_noise(instance, multiples, half);
    }
    const auto signer = level.scheme.load_signer(encode_keys(instance, key).secret_key);
    const Error error = error_of([&] { signer->sign_with_random({}, Bytes(32)); });
    CHECK(error.code() == Errc::kMalformedKey);
    CHECK(contains(error.what(), "1000 attempts"));
  });
}

TEST_CASE("eMLE does not reuse a mask when its random bytes repeat", "[emle]") {
  AesSampler sampler(SeededRandom(7).bytes(32));
  const auto signer =
      Emle1::load_signer(generate(Instance(Emle1::kInfo, Emle1::kParams), sampler).secret_key);
  const auto s_of = [&](std::string_view message) {
    const Bytes signature = signer->sign_with_random(as_bytes(message), Bytes(32));
    return unpack<SmallVector>(ByteView(signature).subspan(Emle1::kParams.top_bytes()), 9);
  };
  // With one mask, two values of s would differ by about 45 in each entry; with two, by about 150.
  SmallVector difference = s_of("first");
  const SmallVector second = s_of("second");
  for (size_t i = 0; i < 64; ++i) difference[i] = static_cast<int16_t>(512 + difference[i] - second[i]);
  CHECK_FALSE(spread_within(difference, 64, {0, 64 * 80 * 80}));
}

}  // namespace pqsig::test
