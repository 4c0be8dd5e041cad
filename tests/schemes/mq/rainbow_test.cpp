#include "kernels/gf256_oracle.h"
#include "pqsig/registry.h"
#include "pqsig/schemes/mq.h"
#include "schemes/mq/rainbow_reference.h"
#include "support/catch.h"
#include "support/json.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

struct Expected {
  RainbowSet set;
  size_t public_key_bytes;
  size_t private_key_bytes;
};

constexpr Expected kSets[] = {
    {{"rainbow-80", 19, 18, 19}, 61161, 42655},
    {{"rainbow-100", 26, 23, 23}, 124246, 86170},
    {{"circulant-rainbow-80", 19, 18, 19}, 61161, 23539},
    {{"circulant-rainbow-100", 26, 23, 23}, 124246, 47208},
    {{"mb-rainbow-80", 19, 18, 19}, 61161, 37795},
    {{"mb-rainbow-100", 26, 24, 23}, 130425, 78095},
    {{"nt-rainbow-80", 19, 18, 19}, 61161, 27608},
    {{"nt-rainbow-100", 26, 23, 23}, 124246, 52999},
};

void for_each_set(const std::function<void(const Expected&, const Scheme&, const Json& vectors)>& body) {
  const Json file = Json::read(source_path("tests/schemes/mq/rainbow_vectors.json"));
  for (const Expected& expected : kSets) {
    const std::string name(expected.set.name);
    CAPTURE(name);
    body(expected, scheme_named(name), file["sets"][name]);
  }
}

}  // namespace

TEST_CASE("Rainbow keys and signatures have their stated sizes", "[mq]") {
  for_each_set([](const Expected& expected, const Scheme& scheme, const Json& vectors) {
    const auto signer = scheme.load_signer(vectors["seed"].hex());
    const RainbowSet& set = expected.set;
    CHECK(signer->public_key().size() == expected.public_key_bytes);
    CHECK(signer->expanded_secret_bytes() == expected.private_key_bytes);
    CHECK(signer->sign({}).size() == set.vinegar + set.first_oil + set.second_oil + 16);
  });
}

TEST_CASE("every Rainbow set is marked broken and names the attack", "[mq]") {
  for_each_set([](const Expected& /*expected*/, const Scheme& scheme, const Json& /*vectors*/) {
    CHECK(scheme.status == Status::kBroken);
    CHECK(scheme.security_bits == 0);
    CHECK(contains(scheme.note, contains(scheme.name, "circulant") ? "Hashimoto" : "Beullens"));
    CHECK(find_scheme(std::string(scheme.name) + "+ed25519") == nullptr);
  });
}

TEST_CASE("Rainbow matches its pinned vectors", "[kat][mq]") {
  for_each_set([](const Expected& /*expected*/, const Scheme& scheme, const Json& vectors) {
    REQUIRE(vectors["signatures"].items().size() == 3);
    for_each_backend([&] {
      const auto signer = scheme.load_signer(vectors["seed"].hex());
      const auto verifier = scheme.load_verifier(signer->public_key());
      CHECK(sha256_hex(signer->public_key()) == vectors["public_key_sha256"].text());
      for (const Json& vector : vectors["signatures"].items()) {
        const Bytes message = vector["message"].hex();
        const Bytes signature = vector["signature"].hex();
        CHECK(to_hex(signer->sign_with_random(message, ByteView(signature).last(16))) == to_hex(signature));
        CHECK(verifier->verify(message, signature));
      }
    });
  });
}

// The vectors include a discarded affine map, and a second attempt forced by each layer.
TEST_CASE("Rainbow's pinned signatures follow from the documented format", "[mq]") {
  for_each_set([](const Expected& expected, const Scheme& /*scheme*/, const Json& vectors) {
    const ReferenceRainbow reference(expected.set, vectors["seed"].hex());
    CHECK(reference.singular_draws() == vectors["singular_draws"].integer());
    for (const Json& vector : vectors["signatures"].items()) {
      const Bytes signature = vector["signature"].hex();
      std::vector<size_t> singular_layers, stated_layers;
      CHECK(reference.sign(vector["message"].hex(), ByteView(signature).last(16), singular_layers) ==
            signature);
      for (const Json& layer : vector["singular_layers"].items()) stated_layers.push_back(layer.integer());
      CHECK(singular_layers == stated_layers);
    }
  });
}

TEST_CASE("each Rainbow public map equals its private composition", "[mq]") {
  SeededRandom random(1);
  for_each_set([&](const Expected& expected, const Scheme& scheme, const Json& vectors) {
    const size_t equations = expected.set.first_oil + expected.set.second_oil;
    const size_t variables = expected.set.vinegar + equations;
    for (const Bytes& seed : {vectors["seed"].hex(), random.bytes(32)}) {
      const ReferenceRainbow reference(expected.set, seed);
      const Bytes public_key = scheme.load_signer(seed)->public_key();
      for (size_t trial = 0; trial < 6; ++trial) {
        const Bytes point = trial == 0 ? Bytes(variables) : random.bytes(variables);
        CHECK(oracle::evaluate(public_key, equations, with_one(point)) == reference.compose(point));
      }
    }
  });
}

TEST_CASE("a Rainbow policy works without the registry", "[mq]") {
  const KeyPair keys = CirculantRainbow80::generate();
  const Bytes signature = CirculantRainbow80::load_signer(keys.secret_key)->sign(as_bytes("message"));
  CHECK(CirculantRainbow80::load_verifier(keys.public_key)->verify(as_bytes("message"), signature));
  // Sets of one shape get unrelated keys from one seed.
  const Bytes other_key = Rainbow80::load_signer(keys.secret_key)->public_key();
  CHECK_FALSE(Rainbow80::load_verifier(other_key)->verify(as_bytes("message"), signature));
}

}  // namespace pqsig::test
