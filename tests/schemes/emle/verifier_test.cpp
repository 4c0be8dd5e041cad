// Each rule of verification by itself. A changed bit breaks several at once, so these tests build their own
// signatures, under the key x = 0, for which s is whatever mask they choose.
#include <numeric>

#include "levels.h"
#include "schemes/emle/keys.h"

namespace pqsig::test {
namespace {

using namespace detail::emle;

constexpr Limits kAnySpread{0, INT32_MAX};

int64_t spread_of(const std::vector<int64_t>& entries) {
  const int64_t mean =
      std::accumulate(entries.begin(), entries.end(), int64_t{0}) / static_cast<int64_t>(entries.size());
  int64_t spread = 0;
  for (const int64_t entry : entries) spread += (entry - mean) * (entry - mean);
  return spread;
}

struct Crafter {
  explicit Crafter(const EmleLevel& level) : instance(*level.instance) {
    for (Layers& half : key) embed(instance, instance.key_offset, half);
    public_key = public_key_of(instance, key);
    SeededRandom random(1);
    for (size_t i = 0; i < instance.n; ++i) s[i] = static_cast<int16_t>(random.below(8 * instance.n));
  }

  // Signs the empty message with `s`, after adding `errors` to the bottom layer.
  void sign(const Vector& errors = {}) {
    const size_t n = instance.n;
    const MessageHash hash(instance, {}, hash_public_key(instance, public_key));
    Vector offset{};
    instance.g[0].add_product(offset, hash.before_commitment().sum());
    Layers mask{s, {}, {}};
    embed(instance, offset, mask);
    for (size_t i = 0; i < n; ++i) mask.middle[i] += errors[i];
    signature.resize(instance.info.max_signature_bytes);
    const MutableBytes packed_u = MutableBytes(signature).first(instance.top_bytes());
    pack_top(instance, mask, packed_u);
    pack(MutableBytes(signature).subspan(packed_u.size()), s, instance.s_bits());

    const SmallVector c = hash.after_commitment(packed_u).sum();
    std::vector<int64_t> k;
    for (size_t i = 0; i < n; ++i) {
      int64_t t = mask.bottom[i];
      for (size_t j = 0; j < n; ++j) t += key[0].bottom[j] * c[(n + i - j) % n];
      k.push_back(t / 5);
    }
    s_spread = spread_of({s.begin(), s.begin() + n});
    k_spread = spread_of(k);
  }

  bool passes(Limits s_limits = kAnySpread, Limits k_limits = kAnySpread) const {
    auto changed = std::make_shared<Instance>(instance);
    changed->s_spread = s_limits;
    changed->k_spread = k_limits;
    return load_verifier(changed, public_key)->verify({}, signature);
  }

  const Instance& instance;
  SecretHalves key{};
  Bytes public_key;
  SmallVector s{};
  Bytes signature;
  int64_t s_spread = 0;
  int64_t k_spread = 0;
};

}  // namespace

TEST_CASE("eMLE applies each of its four spread limits inclusively", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    Crafter crafter(level);
    crafter.sign();
    const int64_t s = crafter.s_spread;
    const int64_t k = crafter.k_spread;
    CHECK(crafter.passes({s, s}, {k, k}));
    CHECK_FALSE(crafter.passes({s + 1, INT32_MAX}));
    CHECK_FALSE(crafter.passes({0, s - 1}));
    CHECK_FALSE(crafter.passes(kAnySpread, {k + 1, INT32_MAX}));
    CHECK_FALSE(crafter.passes(kAnySpread, {0, k - 1}));
  });
}

TEST_CASE("eMLE checks the bottom layer in every position", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    Crafter crafter(level);
    for (size_t i = 0; i < level.instance->n; ++i) {
      CAPTURE(i);
      Vector errors{};
      errors[i] = static_cast<int32_t>(1 + i % 4);
      crafter.sign(errors);
      CHECK_FALSE(crafter.passes());
      errors[i] = 5;
      crafter.sign(errors);
      CHECK(crafter.passes());
    }
  });
}

TEST_CASE("eMLE refuses an entry of s that is out of range", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    const auto bound = static_cast<int16_t>(8 * level.instance->n);
    for (const size_t position : {size_t{0}, level.instance->n - 1}) {
      for (const int entry : {0, bound - 1, int{bound}, 1023}) {
        if (entry >= 1 << level.instance->s_bits()) continue;  // Only level III can encode too much.
        CAPTURE(position, entry);
        Crafter crafter(level);
        crafter.s[position] = static_cast<int16_t>(entry);
        crafter.sign();
        CHECK(crafter.passes() == (entry < bound));
      }
    }
  });
}

TEST_CASE("eMLE survives arbitrary keys and signatures", "[emle]") {
  for_each_emle_level([](const EmleLevel& level) {
    SeededRandom random(2);
    Crafter crafter(level);
    crafter.sign();
    const size_t key_bytes = level.scheme.public_key_bytes;
    for (const Bytes& key : {Bytes(key_bytes), Bytes(key_bytes, 0xff), random.bytes(key_bytes)}) {
      crafter.public_key = key;
      CHECK_FALSE(crafter.passes());
      std::fill_n(crafter.signature.begin(), level.instance->top_bytes(), 0xff);
      CHECK_FALSE(crafter.passes());
    }
  });
}

}  // namespace pqsig::test
