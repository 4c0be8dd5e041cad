#include <numeric>

#include "base/buffer.h"
#include "kernels/gf256_oracle.h"
#include "pqsig/registry.h"
#include "pqsig/schemes/mq.h"
#include "schemes/mq/keys.h"
#include "schemes/mq/rainbow_reference.h"
#include "support/catch.h"
#include "support/json.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

namespace mq = detail::mq;

struct Round2 {
  static constexpr std::string_view kName = "uov-ip-round-2";
  static constexpr size_t kVinegar = 68, kOil = 44;
};

// P1 || P2 || P3, the submission's uncompressed key.
Bytes classic_public_key(const mq::Shape& shape, ByteView compressed) {
  const mq::QuadraticMap map = mq::expand_uov_public(shape, compressed);
  const size_t p2_row_bytes = shape.equations() * shape.equations();
  Bytes key;
  for (size_t i = 0; i < shape.vinegar; ++i) append(key, map.row(i).first(map.row(i).size() - p2_row_bytes));
  for (size_t i = 0; i < shape.vinegar; ++i) append(key, map.row(i).last(p2_row_bytes));
  for (size_t i = shape.vinegar; i < shape.variables(); ++i) append(key, map.row(i));
  return key;
}

Bytes value_at(const mq::QuadraticMap& map, const Bytes& point) {
  Bytes cells;
  for (size_t i = 0; i < map.variables(); ++i) append(cells, map.row(i));
  return oracle::evaluate(cells, map.equations(), point);
}

void check_known_answers(const std::string& name, const mq::Parameters& parameters) {
  size_t checked = 0;
  for (const Json& set : Json::read(source_path("tests/vectors/uov.json"))["sets"].items()) {
    if (set["name"].text() != name) continue;
    CHECK(parameters.info.public_key_bytes == set["cpk_bytes"].integer());
    CHECK(parameters.info.max_signature_bytes == set["signature_bytes"].integer());
    for (const Json& vector : set["vectors"].items()) {
      CAPTURE(checked);
      const Bytes message = vector["message"].hex();
      const Bytes signature = vector["signature"].hex();
      Bytes public_key;
      for_each_backend([&] {
        const auto signer = mq::load_signer(parameters, vector["seed"].hex());
        public_key = signer->public_key();
        CHECK(sha256_hex(public_key) == vector["cpk_sha256"].text());
        CHECK(signer->expanded_secret_bytes() == set["esk_bytes"].integer());
        CHECK(to_hex(signer->sign_with_random(message, vector["salt"].hex())) == to_hex(signature));
        CHECK(mq::load_uov_verifier(parameters, public_key)->verify(message, signature));
      });
      CHECK(sha256_hex(classic_public_key(parameters.shape, public_key)) == vector["pk_sha256"].text());
      ++checked;
    }
  }
  CHECK(checked == 5);
}

}  // namespace

// In each set, the first message is empty and the last needs a second attempt.
TEST_CASE("uov-ip matches the round-3 vectors", "[kat][mq]") {
  check_known_answers("uov-Ip", UovIp::kParams);
}
TEST_CASE("uov-iii matches the round-3 vectors", "[kat][mq]") {
  check_known_answers("uov-III", UovIii::kParams);
}
TEST_CASE("uov-v matches the round-3 vectors", "[kat][mq]") { check_known_answers("uov-V", UovV::kParams); }

TEST_CASE("UOV's engine also matches the vectors of a superseded size", "[mq]") {
  check_known_answers("uov-Ip-r2", Uov<Round2>::kParams);
}

TEST_CASE("uov-80 keeps its bytes and the paper's sizes", "[kat][mq]") {
  Bytes seed(32);
  std::iota(seed.begin(), seed.end(), 0);
  for_each_backend([&] {
    const auto signer = Uov80::load_signer(seed);
    CHECK(signer->public_key().size() == 11384);
    CHECK(signer->expanded_secret_bytes() == 90192);
    CHECK(sha256_hex(signer->public_key()) ==
          "da948c5e631d689b713485f7306a1c8be47ccd1fa824fe6e61a4badc05bda903");
    CHECK(sha256_hex(signer->sign_with_random({}, Bytes(16))) ==
          "9a6d096d333d251c3fa31cdce2733e92ea09b1e2a003c077165cfbbcffd6614c");
  });
}

// R maps (w + O x, x) to (w, x), where the private map is w^T P1 w + w^T S x: linear in the oil.
TEST_CASE("each UOV public map equals its private composition", "[mq]") {
  SeededRandom random(1);
  for (const mq::Parameters& parameters : {Uov80::kParams, UovIp::kParams, UovIii::kParams, UovV::kParams}) {
    const mq::Shape& shape = parameters.shape;
    CAPTURE(shape.vinegar);
    const Bytes seed = random.bytes(32);
    const mq::ExpandedKey key = mq::kUovKeys.expand_secret(parameters, seed);
    mq::QuadraticMap central(shape.variables(), shape.equations());
    key.trapdoor->layers().at(0)->expand(central, 0);

    const Bytes stream = openssl_shake256({seed}, 16 + shape.vinegar * shape.equations());
    const Bytes inner = random.bytes(shape.variables());
    Bytes outer = inner;
    for (size_t j = 0; j < shape.equations(); ++j) {
      for (size_t i = 0; i < shape.vinegar; ++i) {
        outer[i] ^= oracle::multiply(stream[16 + j * shape.vinegar + i], inner[shape.vinegar + j]);
      }
    }
    CHECK(value_at(mq::expand_uov_public(shape, key.public_key), outer) == value_at(central, inner));
  }
}

TEST_CASE("UOV's status follows its security", "[mq]") {
  for (const char* name : {"uov-ip", "uov-iii", "uov-v"}) {
    CHECK(scheme_named(name).status == Status::kResearch);
    CHECK(find_scheme(std::string(name) + "+ed25519") != nullptr);
  }
  CHECK(scheme_named("uov-80").status == Status::kWeak);
}

TEST_CASE("a UOV policy works without the registry", "[mq]") {
  static_assert(UovIp::kInfo.max_signature_bytes == 135);
  const KeyPair keys = UovIp::generate();
  const Bytes signature = UovIp::load_signer(keys.secret_key)->sign(as_bytes("message"));
  CHECK(UovIp::load_verifier(keys.public_key)->verify(as_bytes("message"), signature));
  CHECK(scheme_named("uov-ip").load_verifier(keys.public_key)->verify(as_bytes("message"), signature));
}

}  // namespace pqsig::test
