// A policy as a stored file.
#include "base/limits.h"
#include "keys/bodies.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

// RFC 8032's first two test keys.
const PublicKey& first_key() {
  static const PublicKey key("ed25519",
                             hex("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"));
  return key;
}
const PublicKey& second_key() {
  static const PublicKey key("ed25519",
                             hex("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"));
  return key;
}

std::string body_of(const PublicKey& key) {
  return to_base64(PublicKeyBody{key.scheme_name(), key.bytes()}.encode());
}

std::string entry(const PublicKey& key) {
  return R"({"body":")" + body_of(key) + R"(","fingerprint":")" + to_hex(key.fingerprint()) +
         R"(","scheme":")" + key.scheme_name() + "\"}";
}

std::string revocation(const PublicKey& key) {
  return R"({"fingerprint":")" + to_hex(key.fingerprint()) + "\"}";
}

// In the form whose hash is the fingerprint.
std::string sound() {
  return R"({"context":"acme/app","holders":{"alice":[)" + entry(first_key()) + R"(],"bob":[)" +
         entry(second_key()) +
         R"(]},"pqsig_policy":1,"release":[{"any":1,"of":["alice"]}],"revoked":[],"serial":3,)"
         R"("update":[{"any":2,"of":["alice","bob"]}]})";
}

TrustPolicy parsed(const std::string& text) { return TrustPolicy::parse(as_bytes(text)); }

void refuses(const std::string& from, const std::string& to, const std::string& message,
             Errc code = Errc::kMalformedPolicy) {
  CAPTURE(from, to.substr(0, 100));
  REQUIRE(contains(sound(), from));
  const Error error = error_of([&] { parsed(replaced(sound(), from, to)); });
  CAPTURE(error.what());
  CHECK(error.code() == code);
  CHECK(contains(error.what(), message));
}

}  // namespace

TEST_CASE("a policy's fingerprint is the hash of its sorted compact form", "[policy]") {
  const TrustPolicy policy = parsed(sound());
  CHECK(to_hex(policy.fingerprint()) == sha256_hex(as_bytes(sound())));
  const std::string saved = policy.encode();
  for (const std::string& text :
       {saved, replaced(saved, "\n", "\r\n"), "\xef\xbb\xbf" + saved, replaced(saved, "  ", "\t"),
        as_utf16(saved, /*big_endian=*/false), as_utf16(saved, /*big_endian=*/true),
        replaced(saved, "acme/app", "acme\\/\\u0061pp"), replaced(sound(), R"("revoked":[],)", "")}) {
    CHECK(parsed(text).fingerprint() == policy.fingerprint());
  }
  CHECK(parsed(replaced(sound(), R"("serial":3)", R"("serial":4)")).fingerprint() != policy.fingerprint());
}

TEST_CASE("a policy's fields are all known and present and given once", "[policy]") {
  refuses(R"("serial":3)", R"("serial":3,"expiry":1)", "expiry: this field is unknown");
  refuses(R"({"any":2,)", R"({"all":1,"any":2,)", "update[0].all: this field is unknown");
  refuses(R"("bob":[{)", R"("bob":[{"retire":"2020-01-01",)", "holders.bob[0].retire: this field is unknown");
  refuses(R"("serial":3)", R"("serial":3,"serial":3)", "serial: this field is repeated");
  refuses(R"({"any":2,)", R"({"any":2,"\u0061ny":1,)", "update[0].any: this field is repeated");
  refuses(R"("bob":[)", R"("alice":[)", "holders.alice: this field is repeated");
  refuses(R"("serial":3,)", "", "serial: this field is missing");
  refuses(R"("pqsig_policy":1,)", "", "not a policy");
  refuses(R"("pqsig_policy":1)", R"("pqsig_policy":2,"new":1)", "version of the format is unknown");
}

TEST_CASE("a policy's values have their types and ranges", "[policy]") {
  for (const std::string serial : {"0", "-1", "3.0", "\"3\"", "null", "9007199254740992", "1e30"})
    refuses(R"("serial":3)", R"("serial":)" + serial, "serial: must be");
  refuses(R"("serial":3)", R"("serial":3,"expires":"soon")", "expires: ");
  refuses(R"("acme/app")", R"("")", "context: is empty");
  refuses(R"("acme/app")", "7", "context: must be a text");
  refuses("acme/app", "a\\nb", "context: must be one line");
  refuses("acme/app", "pqsig-policy", "kept for signing policies");
  refuses("acme/app", "-----BEGIN PQSIG PUBLIC KEY-----", "must not hold armor");
  refuses(R"("bob")", R"("")", "the name is empty");
  refuses(R"("revoked":[])", R"("revoked":{})", "revoked: must be a list");
  refuses(R"("revoked":[])", R"("revoked":[1])", "revoked[0]: must be an object");
  refuses(R"("revoked":[])", R"("revoked":[{"fingerprint":"ab"}])", "revoked[0].fingerprint: must be all 64");
  refuses(R"("revoked":[])", R"("revoked":[)" + revocation(first_key()) + "," + revocation(first_key()) + "]",
          "revoked[1]: this fingerprint is repeated");
}

TEST_CASE("a policy's keys are what they say and have one holder", "[policy]") {
  refuses(to_hex(first_key().fingerprint()), std::string(64, '0'),
          "holders.alice[0].fingerprint: the body has another");
  refuses(R"("scheme":"ed25519")", R"("scheme":"ml-dsa-44")",
          "holders.alice[0].scheme: the body is a key of ed25519");
  refuses(body_of(first_key()), "!", "holders.alice[0].body: must be base64");
  refuses(body_of(first_key()), body_of(first_key()).substr(0, 40), "holders.alice[0].body: ");
  refuses(R"("bob":[{)", R"("bob":[{"retired":"soon",)", "holders.bob[0].retired: ");
  refuses(entry(second_key()), "", "holders.bob: has no key");
  refuses(entry(second_key()), entry(first_key()),
          "holders.bob[0]: this key, or a half of it, also belongs to 'alice'");
  refuses(entry(second_key()), entry(second_key()) + "," + entry(second_key()),
          "holders.bob[1]: this key is repeated");

  const PublicKey hybrid = new_key("stern-1+ed25519").public_key();
  const ByteView whole = hybrid.bytes();
  const PublicKey half("ed25519", ByteView(whole.data() + whole.size() - 32, 32));
  CHECK(contains(error_of([&] {
                   TrustPolicy::create("c", {{"a", {hybrid}}, {"b", {half}}});
                 }).what(),
                 "a half of it"));
  CHECK(TrustPolicy::create("c", {{"a", {hybrid, half}}}).holders.at("a").size() == 2);
}

TEST_CASE("a policy's rules can be met and ask for something", "[policy]") {
  refuses(R"([{"any":1,"of":["alice"]}])", "[]", "release: the rule is empty");
  refuses(R"([{"any":2,"of":["alice","bob"]}])", "[]", "update: the rule is empty");
  refuses(R"("any":1)", R"("any":0)", "release[0].any: must be at least 1");
  refuses(R"(["alice"])", R"(["carol"])", "release[0].of[0]: there is no holder 'carol'");
  refuses(R"(["alice","bob"])", R"(["alice","alice"])", "update[0].of[1]: 'alice' is repeated");
  refuses(R"(["alice"])", "[]", "release[0]: can never be met");
  refuses(R"("any":2)", R"("any":4294967297)", "update[0]: can never be met");
  refuses(R"("revoked":[])", R"("revoked":[)" + revocation(second_key()) + "]",
          "update[0]: can never be met");
}

TEST_CASE("a policy is strict JSON within its limits", "[policy]") {
  refuses(R"("serial":3,)", "\n\n// note\n", "line 3 is not valid JSON");
  refuses("]}]}", "]}]} {}", "line 1 is not valid JSON");
  refuses("]}]}", std::string("]}]}\0{}", 7), "line 1 holds a zero byte");
  refuses("]}]}", "]}]}\n>>>>>>> theirs\n", "line 2 is one of git's conflict markers");
  refuses(R"("revoked":[])", R"("revoked":)" + std::string(100'000, '['), "8 levels", Errc::kLimit);
  std::string zeros;
  for (int i = 0; i < 1'000'000; ++i) zeros += "0,";
  refuses(R"("revoked":[])", R"("revoked":[)" + zeros, "1,000,000", Errc::kLimit);
  refuses("acme/app", std::string(256, 'a'), "255 bytes", Errc::kLimit);
  refuses(R"("bob")", '"' + std::string(65, 'b') + '"', "64 bytes", Errc::kLimit);
  std::string many;
  for (int i = 0; i < 10'000; ++i) many += entry(second_key()) + ",";
  refuses(R"("bob":[)", R"("bob":[)" + many, "10,000 keys", Errc::kLimit);
  CHECK(contains(error_of([] { parsed(""); }).what(), "not a policy"));
  const std::string secret(as_text(new_key().armor()));
  CHECK(std::string(error_of([&] { parsed(secret); }).what()) == "not a policy: line 1 is not valid JSON");
}

TEST_CASE("a policy that no reader would take is not written", "[policy]") {
  TrustPolicy policy = parsed(sound());
  policy.release.resize(limits::kPolicyValues.most / 4, policy.release[0]);  // Each is four values.
  CHECK(error_of([&] { policy.encode(); }).code() == Errc::kLimit);
}

TEST_CASE("no reader of key files finds a key in a policy", "[policy]") {
  CHECK(contains(error_of([] { PublicKey::parse(as_bytes(parsed(sound()).encode())); }).what(),
                 "a trust policy"));
}

TEST_CASE("each change to a policy raises its serial or leaves it alone", "[policy]") {
  TrustPolicy policy = parsed(sound());
  const PublicKey carol = new_key().public_key();
  CHECK(policy.add("carol", {carol}));
  CHECK(describe_rule(policy.release) == "'alice'");
  CHECK(describe_rule(policy.update) == "any 2 of 'alice', 'bob', 'carol'");
  CHECK_FALSE(policy.add("carol", {carol}));
  CHECK(policy.retire({carol.fingerprint()}, 100, /*now=*/0));
  CHECK_FALSE(policy.retire({carol.fingerprint()}, std::nullopt, /*now=*/200));
  CHECK(policy.revoke({carol.fingerprint()}, "lost"));
  CHECK_FALSE(policy.revoke({carol.fingerprint()}));
  CHECK(policy.serial == 6);
  CHECK(describe_changes(parsed(sound()), policy).size() == 4);

  const Fingerprint before = policy.fingerprint();
  CHECK(error_of([&] { policy.add("carol", {carol}); }).code() == Errc::kWrongKey);
  CHECK(error_of([&] { policy.add("dave", {first_key()}); }).code() == Errc::kMalformedPolicy);
  CHECK(error_of([&] { policy.retire({Fingerprint{}}, 1, /*now=*/0); }).code() == Errc::kWrongKey);
  CHECK(error_of([&] { policy.revoke({Fingerprint{}}); }).code() == Errc::kWrongKey);
  CHECK(contains(error_of([&] { policy.revoke({first_key().fingerprint()}); }).what(), "can never be met"));
  CHECK(policy.fingerprint() == before);
  CHECK(parsed(policy.encode()).fingerprint() == before);
}

TEST_CASE("the stored policy of version 1 still opens and applies", "[policy]") {
  const auto fixture = [](const std::string& name) {
    return read_text(source_path("tests/fixtures/v1/" + name));
  };
  const TrustPolicy stored = parsed(fixture("policy-1.json"));
  const TrustPolicy newer = parsed(fixture("policy-2.json"));
  CHECK(contains(fixture("README.md"), to_hex(stored.fingerprint())));
  CHECK(contains(fixture("README.md"), to_hex(newer.fingerprint())));
  CHECK(follow_policy(stored,
                      {{"p", as_bytes(fixture("policy-2.json")), as_bytes(fixture("policy-2.json.pqsig"))}},
                      {kLatestTime})
            .newest.fingerprint() == newer.fingerprint());
  CHECK(verdict(newer.trusted_keys(), fixture("message.txt"), fixture("policy-release.pqsig")) == "ok");
}

}  // namespace pqsig::test
