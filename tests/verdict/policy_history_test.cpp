// Following a policy's history, from a stored version and from a pin.
#include "encoding/wire.h"
#include "math/digest.h"
#include "support/catch.h"
#include "support/histories.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

constexpr uint64_t kNow = 2000;
constexpr uint64_t kLongAgo = 1;

Fingerprint id_of(const SecretKey& key) { return key.public_key().fingerprint(); }

TrustPolicy next_of(TrustPolicy policy) {
  ++policy.serial;
  return policy;
}

// Any two of three may update. The second version revokes Bob's key, and the third changes nothing more.
struct ThreeVersions {
  ThreeVersions() {
    first.update = {{2, {"alice", "bob", "carol"}}};
    second = first;
    second.revoke({id_of(bob)});
    third = next_of(second);
    steps = {signed_step(kNoParent, first, {alice, bob}),
             signed_step(first.fingerprint(), second, {alice, carol}),
             signed_step(second.fingerprint(), third, {alice, carol})};
  }

  // As "REASON at SERIAL", of the version to store. It leaves the last offer's message in `message`.
  std::string follow(const TrustPolicy& stored, const TrustPolicy& offered, const std::string& history) {
    const std::string text = offered.encode();
    const PolicyUpdate update = follow_policy(stored, {{"p", as_bytes(text), as_bytes(history)}}, terms);
    CHECK(update.changed == (update.newest.serial != stored.serial));
    message = update.offers.back().result.message;
    return std::string(to_string(update.offers.back().result.reason)) + " at " +
           std::to_string(update.newest.serial);
  }
  std::string follow(const TrustPolicy& stored, const TrustPolicy& offered) {
    return follow(stored, offered, history_of(steps));
  }

  // The reason for a release by Alice under the offered policy.
  std::string pinned(const std::vector<Fingerprint>& pins, const TrustPolicy& offered) const {
    const std::string text = offered.encode();
    const std::string history = history_of(steps);
    SignOptions options;
    options.context = "acme";
    const std::string signature = sign_text(alice, "data", options);
    const TrustedKeys keys = keys_of_policy({"p", as_bytes(text), as_bytes(history)}, pins, terms);
    Verification verification(keys, as_bytes(signature), "f", terms.now, terms.options);
    verification.update(as_bytes(std::string_view("data")));
    return std::string(to_string(verification.finish().reason));
  }

  SecretKey alice = new_key(), bob = new_key(), carol = new_key(), thief = new_key();
  TrustPolicy first = TrustPolicy::create(
      "acme",
      {{"alice", {alice.public_key()}}, {"bob", {bob.public_key()}}, {"carol", {carol.public_key()}}});
  TrustPolicy second, third;
  std::vector<PolicyVersion> steps;
  PolicyTerms terms{kNow};
  std::string message;
};

}  // namespace

TEST_CASE_METHOD(ThreeVersions, "a history leads from any version to the newest", "[policy]") {
  for (const TrustPolicy& stored : {first, second, third}) {
    CHECK(follow(stored, third) == "ok at 3");
    CHECK(pinned({stored.fingerprint()}, third) == "ok");
  }
}

TEST_CASE_METHOD(ThreeVersions, "an older version and another branch are called that", "[policy]") {
  CHECK(follow(third, second) == "rejected-update at 3");
  CHECK(contains(message, "an older version"));
  TrustPolicy other = second;
  other.expires = kNow;
  for (const TrustPolicy& offered : {second, third}) {
    CHECK(follow(other, offered) == "rejected-update at 2");
    CHECK(contains(message, "another branch"));
  }
}

TEST_CASE_METHOD(ThreeVersions, "of two branches the offered one is taken", "[policy]") {
  TrustPolicy other = second;
  other.serial = third.serial + 1;
  steps.push_back(signed_step(first.fingerprint(), other, {alice, carol}));
  CHECK(follow(first, other) == "ok at 4");
  CHECK(follow(first, third) == "ok at 3");
}

TEST_CASE_METHOD(ThreeVersions, "a signature counts only after the version that its signer saw", "[policy]") {
  TrustPolicy forged = second;
  forged.expires = kNow;
  for (const Fingerprint& shown : {forged.fingerprint(), kNoParent}) {
    steps.back() = signed_step(shown, third, {alice, carol});
    CHECK(follow(second, third) == "rejected-update at 2");
    steps.back().parent = second.fingerprint();
    CHECK(follow(second, third) == "modified at 2");
    steps.back().parent.reset();
    CHECK(follow(second, third) == "modified at 2");
  }
}

TEST_CASE_METHOD(ThreeVersions, "a bad version cancels no step before it", "[policy]") {
  TrustPolicy bad = next_of(first);
  bad.serial = third.serial;
  steps.pop_back();
  CHECK(follow(first, bad) == "modified at 2");
  CHECK(follow(first, bad, history_of(steps) + to_pem(kHistoryTitle, Bytes(3), 64)) ==
        "malformed-signature at 2");
  steps.push_back(signed_step(second.fingerprint(), bad, {bob, thief}));
  CHECK(follow(first, bad) == "revoked-key at 2");
  CHECK(pinned({first.fingerprint()}, bad) == "rejected-update");
  CHECK(follow(first, second) == "ok at 2");

  const std::string history = history_of(steps);
  const PolicyUpdate update =
      follow_policy(first, {{"p", as_bytes(std::string_view("<html>")), as_bytes(history)}}, terms);
  CHECK_FALSE(update.ok());
  CHECK(update.newest.serial == 2);
}

TEST_CASE_METHOD(ThreeVersions, "no appended version has a step tried before its parent", "[policy]") {
  const TrustPolicy bad = next_of(third);
  steps.push_back(signed_step(third.fingerprint(), first, {}));
  CHECK(follow(first, first) == "rejected-update at 3");
  steps.back() = signed_step(kNoParent, third, {});
  steps.back().parent.reset();
  CHECK(follow(first, bad) == "modified at 3");
}

TEST_CASE_METHOD(ThreeVersions, "an old policy beside a newer history does not pass", "[policy]") {
  CHECK(follow(first, first) == "rejected-update at 3");
  CHECK(pinned({first.fingerprint()}, first) == "rejected-update");
  CHECK(pinned({third.fingerprint()}, second) == "rejected-update");
  CHECK(pinned({}, first) == "ok");
}

TEST_CASE_METHOD(ThreeVersions, "every pin must be in the history and the newest counts", "[policy]") {
  CHECK(error_of([&] { pinned({id_of(alice)}, third); }).code() == Errc::kWrongKey);
  CHECK(error_of([&] { pinned({third.fingerprint(), id_of(alice)}, third); }).code() == Errc::kWrongKey);
  steps[1].signatures.clear();
  CHECK(pinned({first.fingerprint()}, third) == "rejected-update");
  CHECK(pinned({first.fingerprint(), second.fingerprint()}, third) == "ok");
}

TEST_CASE_METHOD(ThreeVersions, "a retired key signs no update whatever its date", "[policy]") {
  second.retire({id_of(carol)}, kNow, kLongAgo);
  second.add("carol", {thief.public_key()});
  third = next_of(second);
  steps = {signed_step(kNoParent, second, {}),
           signed_step(second.fingerprint(), third, {alice, carol}, kLongAgo)};
  CHECK(follow(second, third) == "below-threshold at 4");
  CHECK(contains(message, "retired"));
  terms.options.at = kLongAgo;
  CHECK(follow(second, third) == "below-threshold at 4");
  CHECK(pinned({second.fingerprint()}, third) == "rejected-update");
  terms.now = kNow - 1;
  CHECK(follow(second, third) == "ok at 5");
  terms.options.at = kNow;
  CHECK(follow(second, third) == "below-threshold at 4");
}

TEST_CASE_METHOD(ThreeVersions, "nothing passes under a revoked policy or leads through it", "[policy]") {
  terms.distrusted.revoke(second.fingerprint());
  CHECK(follow(first, second) == "revoked-policy at 1");
  CHECK(follow(first, third) == "revoked-policy at 1");
  CHECK(follow(second, second) == "revoked-policy at 2");
  CHECK(follow(second, third) == "revoked-policy at 2");
  CHECK(pinned({}, second) == "revoked-policy");
  CHECK(pinned({first.fingerprint()}, third) == "revoked-policy");
  CHECK(pinned({third.fingerprint()}, third) == "ok");
}

TEST_CASE_METHOD(ThreeVersions, "the recipient's revocations apply to every step", "[policy]") {
  terms.distrusted.revoke(id_of(carol));
  CHECK(follow(first, third) == "below-threshold at 1");
  CHECK(pinned({first.fingerprint()}, third) == "rejected-update");
}

TEST_CASE_METHOD(ThreeVersions, "an expired version passes nothing but breaks no history", "[policy]") {
  second.expires = kNow - 1;
  steps = {steps[0], signed_step(first.fingerprint(), second, {alice, carol})};
  CHECK(pinned({first.fingerprint()}, second) == "expired-policy");
  terms.options.at = kNow - 1;
  CHECK(pinned({first.fingerprint()}, second) == "ok");
  terms.options.at.reset();
  steps.push_back(signed_step(second.fingerprint(), third, {alice, carol}));
  CHECK(follow(second, third) == "ok at 3");
  CHECK(pinned({first.fingerprint()}, third) == "ok");
}

TEST_CASE_METHOD(ThreeVersions, "an earliest date applies to the newest step alone", "[policy]") {
  steps[1] = signed_step(first.fingerprint(), second, {alice, carol}, kLongAgo);
  steps[2] = signed_step(second.fingerprint(), third, {alice, carol}, kNow);
  terms.options.not_before = kNow;
  CHECK(follow(first, third) == "ok at 3");
  terms.options.not_before = kNow + 1;
  CHECK(follow(first, third) == "too-old at 2");
}

TEST_CASE_METHOD(ThreeVersions, "joined copies of a history pool their signatures", "[policy]") {
  steps.back() = signed_step(second.fingerprint(), third, {alice});
  const std::string of_alice = history_of(steps);
  steps.back() = signed_step(second.fingerprint(), third, {carol});
  CHECK(follow(first, third, of_alice + of_alice) == "below-threshold at 2");
  CHECK(follow(first, third, of_alice + history_of(steps)) == "ok at 3");
}

TEST_CASE_METHOD(ThreeVersions, "a history with any damage is called damaged", "[policy]") {
  const std::string whole = history_of(steps);
  const ArmoredFile armor(as_bytes(whole), BlockType::kSignature, kHistoryTitle);
  const ByteView body = armor.blocks().at(0).body;
  constexpr size_t kStride = 97;
  for (size_t at = 0; at < body.size(); at += kStride) {
    Bytes flipped = copy_of(body);
    flipped[at] ^= 1;
    for (const std::string& history : {to_pem(kHistoryTitle, flipped, 64),
                                       to_pem(kHistoryTitle, body.first(at), 64), whole.substr(0, at)}) {
      CAPTURE(at);
      CHECK(follow(first, third, history) == "malformed-signature at 1");
    }
  }
}

TEST_CASE_METHOD(ThreeVersions, "a history has at most 1,000 versions", "[policy]") {
  const Bytes list = Writer().integer(uint32_t{1001}).take();
  const Bytes body = Writer().raw(as_bytes(std::string_view("pqsigH\1"))).raw(sha256(list)).raw(list).take();
  CHECK(follow(first, third, to_pem(kHistoryTitle, body, 64)) == "malformed-signature at 1");
  CHECK(contains(message, "1,000 versions"));
  CHECK(error_of([&] { encode_history(std::vector<const PolicyVersion*>(1001, steps.data())); }).code() ==
        Errc::kLimit);
}

TEST_CASE("the stored history of version 1 still leads from its first policy", "[policy]") {
  const auto fixture = [](const std::string& name) {
    return read_text(source_path("tests/fixtures/v1/" + name));
  };
  const std::string policy = fixture("policy-history.json");
  const std::string history = fixture("policy-history.json.pqsig");
  const PolicyUpdate update = follow_policy(TrustPolicy::parse(as_bytes(fixture("policy-1.json"))),
                                            {{"p", as_bytes(policy), as_bytes(history)}}, {kLatestTime});
  CHECK(update.ok());
  CHECK(update.offers.at(0).steps.size() == 2);
  CHECK(contains(fixture("README.md"), to_hex(update.newest.fingerprint())));
}

}  // namespace pqsig::test
