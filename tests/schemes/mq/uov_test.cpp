#include "base/buffer.h"
#include "pqsig/registry.h"
#include "pqsig/schemes/mq.h"
#include "schemes/mq/keys.h"
#include "support/catch.h"
#include "support/json.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

namespace mq = detail::mq;

// P1 || P2 || P3, the submission's uncompressed key.
Bytes classic_public_key(const mq::Shape& shape, ByteView compressed) {
  const mq::QuadraticMap map = mq::kUovKeys.expand_public(shape, compressed);
  const size_t p2_row_bytes = shape.equations() * shape.equations();
  Bytes key;
  for (size_t i = 0; i < shape.vinegar; ++i) append(key, map.row(i).first(map.row(i).size() - p2_row_bytes));
  for (size_t i = 0; i < shape.vinegar; ++i) append(key, map.row(i).last(p2_row_bytes));
  for (size_t i = shape.vinegar; i < shape.variables(); ++i) append(key, map.row(i));
  return key;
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
        CHECK(mq::load_verifier(parameters, public_key)->verify(message, signature));
      });
      CHECK(sha256_hex(classic_public_key(parameters.shape, public_key)) == vector["pk_sha256"].text());
      ++checked;
    }
  }
  CHECK(checked == 5);
}

}  // namespace

// In each set, the first message is empty and the last needs a second attempt.
TEST_CASE("uov-ip matches the round-3 vectors", "[kat][mq]") { check_known_answers("uov-Ip", mq::kUovIp); }
TEST_CASE("uov-iii matches the round-3 vectors", "[kat][mq]") { check_known_answers("uov-III", mq::kUovIii); }
TEST_CASE("uov-v matches the round-3 vectors", "[kat][mq]") { check_known_answers("uov-V", mq::kUovV); }

TEST_CASE("UOV's engine also matches the vectors of a superseded size", "[mq]") {
  check_known_answers("uov-Ip-r2", mq::uov("uov-ip-round-2", 112, 44, 128, ""));
}

TEST_CASE("a UOV policy works without the registry", "[mq]") {
  static_assert(UovIp::kInfo.max_signature_bytes == 135);
  const KeyPair keys = UovIp::generate();
  const Bytes signature = UovIp::load_signer(keys.secret_key)->sign(as_bytes("message"));
  CHECK(UovIp::load_verifier(keys.public_key)->verify(as_bytes("message"), signature));
  CHECK(scheme_named("uov-ip").load_verifier(keys.public_key)->verify(as_bytes("message"), signature));
}

}  // namespace pqsig::test
