#include "base/buffer.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("a hybrid needs both halves and binds them to its name", "[hybrid]") {
  using Joined = Hybrid<Stern1>;
  const KeyPair keys = Joined::generate();
  const auto signer = Joined::load_signer(keys.secret_key);
  const auto verifier = Joined::load_verifier(keys.public_key);
  const Bytes good = signer->sign(as_bytes("m"));
  const Bytes other = signer->sign(as_bytes("n"));
  const auto first = [](ByteView signature) { return signature.first(signature.size() - 64); };
  const auto mixed = [&](ByteView stern, ByteView ed25519) {
    Bytes signature = copy_of(first(stern));
    append(signature, ed25519.last(64));
    return verifier->verify(as_bytes("m"), signature);
  };
  CHECK(mixed(good, good));
  CHECK_FALSE(mixed(good, other));
  CHECK_FALSE(mixed(other, good));

  const std::string bound = std::string("pqsig hybrid v1\0\0\0\x0f", 19) + "stern-1+ed25519m";
  const ByteView public_key = keys.public_key;
  CHECK(Stern1::load_verifier(public_key.first(112))->verify(as_bytes(bound), first(good)));
  CHECK(Ed25519::load_verifier(public_key.last(32))->verify(as_bytes(bound), ByteView(good).last(64)));
  CHECK_FALSE(same_bytes(ByteView(keys.secret_key).first(32), ByteView(keys.secret_key).last(32)));
}

TEST_CASE("a hybrid describes itself and refuses a bad half", "[hybrid]") {
  using Joined = Hybrid<UovIp>;
  CHECK(Joined::kInfo.hybrid);
  CHECK_FALSE(UovIp::kInfo.hybrid);
  CHECK_FALSE(Hybrid<MlDsa44>::kInfo.takes_pem);
  Bytes key = Joined::generate().public_key;
  CHECK_FALSE(Joined::load_verifier(key)->verify({}, Bytes(63)));
  std::fill(key.end() - 32, key.end(), 0);
  CHECK(error_of([&] { Joined::load_verifier(key); }).code() == Errc::kMalformedKey);
  key.pop_back();
  CHECK(error_of([&] { Joined::load_verifier(key); }).code() == Errc::kMalformedKey);
}

}  // namespace pqsig::test
