// Parameter sets that a program defines: what they may claim, and shapes that no built-in set has.
#include "kernels/gf256_oracle.h"
#include "math/cyclic_ring.h"
#include "pqsig/schemes/hybrid.h"
#include "pqsig/schemes/mq.h"
#include "schemes/interactive.h"
#include "schemes/mq/keys.h"
#include "schemes/mq/rainbow_reference.h"
#include "schemes/zk/model.h"
#include "support/catch.h"

namespace pqsig::test {
namespace {

template <size_t kLength, size_t kDimension, size_t kWeight, size_t kCount, size_t kSeed>
struct Code {
  static constexpr std::string_view kName = "own";
  static constexpr size_t kN = kLength, kK = kDimension, kW = kWeight, kRounds = kCount, kSeedBytes = kSeed;
};

template <size_t kVinegarCount, size_t kFirst, size_t kSecond = 0>
struct Layers {
  static constexpr std::string_view kName = "own";
  static constexpr size_t kVinegar = kVinegarCount, kOil = kFirst, kFirstOil = kFirst, kSecondOil = kSecond;
};

template <class Set, int kClaim>
struct Claiming : Set {
  static constexpr int kBits = kClaim;
  static constexpr unsigned kCategory = 1;
};

// Every back end must make the same key and signature, accept it, and refuse it once anything changes.
// Returns the signature.
Bytes check_on_every_backend(const Scheme& scheme, ByteView seed, ByteView random, bool is_sound) {
  Bytes public_key, signature;
  for_each_backend([&] {
    const auto signer = scheme.load_signer(seed);
    if (public_key.empty()) public_key = signer->public_key();
    CHECK(signer->public_key() == public_key);
    const Bytes made = signer->sign_with_random({}, random, /*threads=*/3);
    if (signature.empty()) signature = made;
    CHECK(made == signature);
    const auto verifier = scheme.load_verifier(public_key);
    CHECK(verifier->verify({}, signature));
    CHECK_FALSE(verifier->verify({}, ByteView(signature).first(signature.size() - 1)));
    if (!is_sound) return;
    CHECK_FALSE(verifier->verify(as_bytes("other"), signature));
    CHECK_FALSE(verifier->verify({}, with_bit_flipped(signature, 8 * (signature.size() - 1))));
  });
  CHECK(public_key.size() == scheme.public_key_bytes);
  CHECK(signature.size() <= scheme.max_signature_bytes);
  return signature;
}

void check_code(const Scheme& scheme, const zk::Params& set) {
  CAPTURE(set.protocol, set.n, set.k, set.w, set.rounds, set.seed_bytes);
  SeededRandom random(set.n);
  const Bytes seed = random.bytes(scheme.secret_key_bytes);
  check_on_every_backend(scheme, seed, random.bytes(scheme.random_bytes), /*is_sound=*/set.seed_bytes > 2);
  constexpr size_t kLongestForModel = 300;
  if (set.n > kLongestForModel || set.matrix != ZkMatrix::kRandom) return;
  const zk::Instance instance(set, set.w, random);
  zk::ModelProver model(instance, {instance.secret}, {}, set.rounds, /*tag_offset=*/0, random);
  CHECK(scheme.load_verifier(instance.public_key())->verify({}, model.signature()));
}

template <class... Policies>
void check_codes() {
  (check_code(kScheme<Policies>, Policies::kParams), ...);
}

template <class... Sets>
void check_in_each_protocol() {
  check_codes<Stern<Sets>..., Veron<Sets>..., Jkpt<Sets>..., Cve<Sets>...>();
}

void check_uov(const Scheme& scheme, const detail::mq::Shape& shape) {
  CAPTURE(shape.vinegar, shape.first_oil);
  SeededRandom random(shape.vinegar);
  const Bytes seed = random.bytes(scheme.secret_key_bytes), salt = random.bytes(scheme.random_bytes);
  const Bytes signature = check_on_every_backend(scheme, seed, salt, /*is_sound=*/true);
  const auto map = detail::mq::expand_uov_public(shape, scheme.load_signer(seed)->public_key());
  Bytes cells;
  for (size_t i = 0; i < map.variables(); ++i) append(cells, map.row(i));
  CHECK(oracle::evaluate(cells, shape.equations(), copy_of(ByteView(signature).first(shape.variables()))) ==
        openssl_shake256({salt}, shape.equations()));
}

template <class... Sets>
void check_uovs() {
  (check_uov(kScheme<Uov<Sets>>, Uov<Sets>::kParams.shape), ...);
}

void check_rainbow(const Scheme& scheme, const detail::mq::Shape& shape) {
  CAPTURE(scheme.name, shape.vinegar, shape.first_oil, shape.second_oil);
  SeededRandom random(shape.vinegar);
  const Bytes seed = random.bytes(scheme.secret_key_bytes), salt = random.bytes(scheme.random_bytes);
  const ReferenceRainbow reference({scheme.name, shape.vinegar, shape.first_oil, shape.second_oil}, seed);
  std::vector<size_t> singular_layers;
  CHECK(check_on_every_backend(scheme, seed, salt, /*is_sound=*/true) ==
        reference.sign({}, salt, singular_layers));
}

template <class... Policies>
void check_rainbows() {
  (check_rainbow(kScheme<Policies>, Policies::kParams.shape), ...);
}

// The reference knows a variant by the start of its name.
template <class Set>
struct Circulant : Set {
  static constexpr std::string_view kName = "circulant-own";
};
template <class Set>
struct Mb : Set {
  static constexpr std::string_view kName = "mb-own";
};
template <class Set>
struct Nt : Set {
  static constexpr std::string_view kName = "nt-own";
};

}  // namespace

TEST_CASE("a set of one's own is weak unless it claims enough bits", "[own]") {
  using Mine = Code<1024, 512, 112, 219, 16>;
  for (const SchemeInfo& info : {Stern<Mine>::kInfo, Hybrid<Cve<Mine>>::kInfo, Uov<Layers<74, 45>>::kInfo}) {
    CHECK(info.status == Status::kWeak);
    CHECK(info.security_bits == 0);
    const Error error = error_of([&] { require_permitted(info, /*allow_insecure=*/false); });
    CHECK(contains(error.what(), "claims no level of security (its parameters have no kBits)"));
  }
  CHECK(Stern<Claiming<Mine, 111>>::kInfo.status == Status::kWeak);
  CHECK(Stern<Claiming<Mine, 112>>::kInfo.status == Status::kResearch);
  CHECK(Stern<Claiming<Mine, 112>>::kInfo.security_bits == 112);
  CHECK(Rainbow<Claiming<Layers<68, 32, 48>, 128>>::kInfo.status == Status::kBroken);
  CHECK(Rainbow<Claiming<Layers<68, 32, 48>, 128>>::kInfo.security_bits == 0);
}

TEST_CASE("a claim is capped by the seeds and the rounds", "[own]") {
  const auto check = [](const SchemeInfo& info, double bits, const char* cause) {
    CAPTURE(info.family, bits);
    CHECK(info.security_bits == bits);
    CHECK(contains(info.note, cause));
    CHECK(info.status == (bits < 112 ? Status::kWeak : Status::kResearch));
    CHECK(info.nist_category == (bits < 128 ? 0 : 1));
  };
  check(Stern<Claiming<Code<1280, 640, 140, 219, 16>, 128>>::kInfo, 128, "the claim of the program");
  check(Stern<Claiming<Code<1280, 640, 140, 219, 10>, 128>>::kInfo, 80, "guessing a seed");
  check(Jkpt<Claiming<Code<1280, 640, 140, 4096, 64>, 999>>::kInfo, 256, "guessing a seed");
  check(Veron<Claiming<Code<1280, 640, 140, 218, 16>, 128>>::kInfo, 127, "guessing the challenges");
  check(Stern<Claiming<Code<1280, 640, 140, 1, 16>, 128>>::kInfo, 0, "guessing the challenges");
  check(Cve<Claiming<Code<256, 128, 97, 128, 16>, 128>>::kInfo, 105, "guessing the challenges");
  check(Uov<Claiming<Layers<30, 20>, 128>>::kInfo, 80, "a collision");
  check(Uov<Claiming<Layers<200, 100>, 999>>::kInfo, 273, "guessing the seed");
}

TEST_CASE("identification goes no higher than a set's rounds reach", "[own]") {
  const auto most_bits = [](const Scheme& scheme) {
    const auto verifier = scheme.load_verifier(scheme.generate().public_key);
    return dynamic_cast<const InteractiveVerifier&>(*verifier).max_bits();
  };
  CHECK(most_bits(kScheme<Stern<Code<64, 32, 8, 55, 16>>>) == 32);
  CHECK(most_bits(kScheme<Cve<Code<64, 32, 8, 32, 16>>>) == 31);
  CHECK(most_bits(kScheme<Stern<Code<64, 32, 8, 1, 16>>>) == 0);
}

TEST_CASE("zero-knowledge sets of odd shapes work on every back end", "[kat][own]") {
  check_in_each_protocol<Code<2, 1, 1, 9, 1>, Code<7, 3, 1, 33, 3>, Code<9, 8, 8, 1, 17>,
                         Code<33, 1, 32, 17, 64>, Code<65, 64, 2, 2, 11>, Code<129, 65, 64, 97, 10>,
                         Code<17, 9, 3, 800, 5>, Code<521, 257, 300, 35, 21>>();
  check_codes<ZkVariant<Jkpt<Code<192, 64, 5, 7, 9>>, ZkMatrix::kQuasiCyclic>,
              ZkVariant<Stern<Code<192, 128, 5, 101, 9>>, ZkMatrix::kQuasiDyadic, ZkHash::kRfsb>,
              ZkVariant<Cve<Code<48, 8, 5, 7, 9>>, ZkMatrix::kQuasiDyadic>>();
}

TEST_CASE("zero-knowledge sets work at the bounds of their sizes", "[own]") {
  check_in_each_protocol<Code<16384, 3, 16383, 5, 16>, Code<16383, 16382, 1, 5, 16>,
                         Code<8, 4, 2, 4096, 4>>();
}

TEST_CASE("UOV sets of odd shapes work on every back end", "[kat][own]") {
  check_uovs<Layers<7, 6>, Layers<33, 7>, Layers<32, 31>, Layers<65, 32>, Layers<34, 33>>();
}

TEST_CASE("UOV works at the bound of its vinegar", "[own]") { check_uovs<Layers<768, 6>>(); }

TEST_CASE("Rainbow sets of odd shapes match the reference on every back end", "[kat][own]") {
  check_rainbows<Rainbow<Layers<4, 3, 3>>, Rainbow<Layers<5, 33, 4>>, Rainbow<Layers<33, 3, 32>>,
                 CirculantRainbow<Circulant<Layers<4, 3, 31>>>,
                 CirculantRainbow<Circulant<Layers<9, 26, 17>>>, MbRainbow<Mb<Layers<4, 4, 3>>>,
                 MbRainbow<Mb<Layers<7, 34, 5>>>, NtRainbow<Nt<Layers<4, 33, 3>>>,
                 NtRainbow<Nt<Layers<33, 3, 9>>>>();
}

TEST_CASE("the circulant sizes that compile are those that the engine solves", "[own]") {
  for (size_t size = 0; size <= 128; ++size) {
    CAPTURE(size);
    if (detail::mq::is_circulant_size(size)) {
      CHECK_NOTHROW(CyclicRing(size));
    } else {
      CHECK_THROWS(CyclicRing(size));
    }
  }
}

}  // namespace pqsig::test
