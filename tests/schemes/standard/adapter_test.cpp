#include "support/catch.h"
#include "support/envelopes.h"
#include "support/json.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("Ed25519 matches RFC 8032", "[standard][kat]") {
  const auto signer =
      Ed25519::load_signer(hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  CHECK(to_hex(signer->public_key()) == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  CHECK(to_hex(signer->sign({})) ==
        "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46b"
        "d25bf5f0595bbe24655141438e7a100b");
}

TEST_CASE("Ed25519 keys under which anyone can sign are refused", "[standard]") {
  const std::string zeros(60, '0');
  for (const std::string& key :
       {"01" + zeros + "00", "00" + zeros + "80", "ec" + std::string(60, 'f') + "7f",
        "ee" + std::string(62, 'f'),
        std::string("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"),
        std::string("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa")}) {
    CHECK(error_of([&] { Ed25519::load_verifier(hex(key)); }).code() == Errc::kMalformedKey);
  }
}

TEST_CASE("the standard schemes agree with Project Wycheproof", "[standard][battery]") {
  const std::optional<std::string> path = reference_vectors("wycheproof.json");
  if (!path) return;
  size_t checked = 0;
  for (const Json& item : Json::read(*path)["cases"].items()) {
    const Scheme& scheme = scheme_named(item["scheme"].text());
    if (!scheme.available()) continue;
    CAPTURE(scheme.name, item["id"].integer(), item["comment"].text());
    bool accepted = false;
    try {
      accepted = scheme.load_verifier(item["pk"].hex())->verify(item["msg"].hex(), item["sig"].hex());
    } catch (const Error& error) {
      CHECK(error.code() == Errc::kMalformedKey);
    }
    CHECK(accepted == item["valid"].boolean());
    ++checked;
  }
  CHECK(checked >= 100);
}

TEST_CASE("a standard scheme that OpenSSL lacks says so on every use", "[standard]") {
  namespace standard = detail::standard;
  standard::Params absent = standard::kMlDsa44;
  absent.openssl_name = "NO-SUCH-ALGORITHM";
  CHECK_FALSE(standard::available(absent));
  CHECK(error_of([&] { standard::generate(absent); }).code() == Errc::kUnavailableScheme);
  const Error error = error_of([&] { standard::load_verifier(absent, Bytes(absent.info.public_key_bytes)); });
  CHECK(error.code() == Errc::kUnavailableScheme);
  CHECK(error.advice().remedy == Remedy::kUpgradeOpenSsl);
}

}  // namespace pqsig::test
