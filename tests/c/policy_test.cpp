// Pins and histories through the C interface.
#include "c/release.h"
#include "support/catch.h"
#include "support/histories.h"

namespace pqsig::test {
namespace {

// The second version is the project's, and the third a thief's.
struct Published {
  std::string check(const std::string& policy, const std::string& pin) const {
    const CVerifier verifier = c_with_policy(policy);
    pqsig_verifier_add_fingerprint(verifier.get(), pin.c_str());
    pqsig_verifier_set_policy_signature(verifier.get(), history.data(), history.size());
    return c_check(verifier, app.signed_for("acme"), "data", "app");
  }

  Release app, thief;
  TrustPolicy first = TrustPolicy::parse(as_bytes(app.policy()));
  TrustPolicy second = TrustPolicy::parse(as_bytes(app.policy(/*serial=*/2)));
  TrustPolicy third = TrustPolicy::parse(as_bytes(app.policy(/*serial=*/3)));
  std::string history = history_of({signed_step(kNoParent, first, {app.key}),
                                    signed_step(first.fingerprint(), second, {app.key}),
                                    signed_step(second.fingerprint(), third, {thief.key})});
};

}  // namespace

TEST_CASE_METHOD(Published, "C follows a policy from a pin", "[c][policy]") {
  const std::string pin = to_hex(first.fingerprint());
  CHECK(check(second.encode(), pin) == "0 ok");
  CHECK(check(third.encode(), pin) == "1 rejected-update");
  CHECK(check(second.encode(), app.fingerprint) == "2 wrong-key");
  CHECK(check(second.encode(), pin.substr(1)) == "2 usage");

  const CVerifier unpinned = c_with_policy(third.encode());
  pqsig_verifier_set_policy_signature(unpinned.get(), history.data(), history.size());
  CHECK(c_check(unpinned, app.signed_for("acme"), "data", "app") == "2 usage");
}

TEST_CASE_METHOD(Published, "C never quotes a secret key that was given as a text", "[c]") {
  const std::string secret = replaced(std::string(as_text(app.key.armor())), "\n", "");
  for (const auto set : {pqsig_verifier_set_context, pqsig_verifier_set_tree_name}) {
    const CVerifier verifier = c_trusting({app.keys});
    set(verifier.get(), secret.c_str());
    CHECK(c_check(verifier, app.signature, "data", "app") == "2 usage");
  }
  CHECK(c_check(c_trusting({app.keys}), app.signature, "data", secret.c_str()) == "2 usage");
}

TEST_CASE_METHOD(Published, "C pins a key", "[c][policy]") {
  const auto with_pin = [&](const std::string& pin) {
    const CVerifier verifier = c_trusting({app.keys, thief.keys});
    pqsig_verifier_add_fingerprint(verifier.get(), pin.c_str());
    return c_check(verifier, app.signature, "data", "app");
  };
  CHECK(with_pin(app.fingerprint) == "0 ok");
  CHECK(with_pin(thief.fingerprint) == "1 unknown-key");
  CHECK(with_pin(to_hex(first.fingerprint())) == "2 no-key");
}

TEST_CASE_METHOD(Published, "C gives the last version that passed to store", "[c][policy]") {
  const CVerifier verifier = c_with_policy(first.encode());
  CHECK(pqsig_verifier_policy_to_store(verifier.get()) == nullptr);
  CHECK(c_check_update(verifier, third.encode(), history) == "1 unknown-key");
  CHECK(pqsig_verifier_policy_to_store(verifier.get()) == second.encode());

  const CVerifier stuck = c_with_policy(second.encode());
  CHECK(c_check_update(stuck, third.encode(), history) == "1 unknown-key");
  CHECK(pqsig_verifier_policy_to_store(stuck.get()) == nullptr);
}

TEST_CASE_METHOD(Published, "the bytes of an update that passes in C open", "[c][policy]") {
  const std::string signature = app.signed_for(std::string(kPolicyContext), second.encode());
  CHECK(c_check_update(c_with_policy(first.encode()), replaced(second.encode(), "acme", "ac\rme"),
                       signature) == "1 rejected-update");
}

TEST_CASE_METHOD(Published, "C passes nothing under a revoked or expired policy", "[c][policy]") {
  const std::string list = to_hex(first.fingerprint());
  const CVerifier verifier = c_with_policy(first.encode());
  pqsig_verifier_add_revocations(verifier.get(), list.data(), list.size());
  CHECK(c_check(verifier, app.signed_for("acme"), "data", "app") == "1 revoked-policy");
  first.expires = Release::kCreated;
  CHECK(c_check(c_with_policy(first.encode()), app.signed_for("acme"), "data", "app") == "1 expired-policy");
}

}  // namespace pqsig::test
