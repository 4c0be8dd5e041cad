#include <set>
#include <sstream>

#include "base/buffer.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("the registry holds exactly the promised names and statuses", "[registry]") {
  std::set<std::string> expected;
  const auto expect = [&](const char* status, const std::string& names) {
    std::istringstream words(names);
    for (std::string name; words >> name;) expected.insert(name + " " + status);
  };
  expect("standard", "ml-dsa-44 ml-dsa-65 ml-dsa-87 slh-dsa-sha2-128s slh-dsa-sha2-128f ed25519");
  expect("research",
         "stern-1+ed25519 stern-1 stern-3 stern-5 cve-1 cve-3 cve-5 jkpt-1 veron-1 uov-ip uov-iii uov-v "
         "stern-n1024 jkpt-n1024 cve-n230 sdith3-fast sdith3-short");
  expect("weak", "stern-n620 jkpt-n620 cve-n144-w54 uov-80");
  for (const char* base : {"stern-n768", "veron-n768", "cve-n144"}) {
    expect("weak", replaced("B B-qc B-qd B-rfsb B-qc-rfsb B-qd-rfsb", "B", base));
  }
  for (const char* level : {"80", "100"}) {
    expect("broken", replaced("rainbow-L circulant-rainbow-L mb-rainbow-L nt-rainbow-L", "L", level));
  }
  expect("broken", "pqsigrm-612 pqsigrm-613 emle-1 emle-3 emle-5");

  std::set<std::string> found;
  for (const Scheme* scheme : all_schemes()) {
    found.insert(std::string(scheme->name).append(" ").append(to_string(scheme->status)));
    CHECK_FALSE(scheme->note.empty());
    if (scheme->status != Status::kBroken)
      CHECK((scheme->security_bits < 112) == is_insecure(scheme->status));
  }
  CHECK(found == expected);
  CHECK(all_schemes().size() == expected.size());
}

TEST_CASE("names match in any case and only safe schemes have hybrids", "[registry]") {
  CHECK(find_scheme("Stern-1+ED25519") == &default_scheme());
  CHECK(&default_scheme() == &kScheme<Hybrid<Stern1>>);
  CHECK(scheme_named("ml-dsa-65+ed25519").status == Status::kStandard);
  for (const char* name :
       {"ed25519+ed25519", "emle-1+ed25519", "uov-80+ed25519", "stern-1+ed25519+ed25519", ""}) {
    CHECK(find_scheme(name) == nullptr);
  }
  CHECK(contains(error_of([] { scheme_named("strn-3"); }).hint(), "stern-3?"));
  CHECK(schemes_matching("UOV-*").size() == 4);
  CHECK(error_of([] { schemes_matching("x*"); }).code() == Errc::kUnknownScheme);
}

TEST_CASE("Ed25519 matches RFC 8032", "[registry][kat]") {
  const auto signer =
      Ed25519::load_signer(hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  CHECK(to_hex(signer->public_key()) == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  CHECK(to_hex(signer->sign({})) ==
        "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46b"
        "d25bf5f0595bbe24655141438e7a100b");
}

TEST_CASE("Ed25519 keys under which anyone can sign are refused", "[registry]") {
  const std::string zeros(60, '0');
  for (const std::string& key :
       {"01" + zeros + "00", "00" + zeros + "80", "ec" + std::string(60, 'f') + "7f",
        "ee" + std::string(62, 'f'),
        std::string("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"),
        std::string("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa")}) {
    CHECK(error_of([&] { Ed25519::load_verifier(hex(key)); }).code() == Errc::kMalformedKey);
  }
}

TEST_CASE("a hybrid needs both halves and binds them to its name", "[registry]") {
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

}  // namespace pqsig::test
