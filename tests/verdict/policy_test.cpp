// What a policy accepts: releases, signers and successors.
#include "pqsig/verification.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

constexpr uint64_t kSigningTime = 1000;

// A release needs CI and one maintainer. An update needs both maintainers.
struct Project {
  Project() {
    policy.release = {{1, {"ci"}}, {1, {"alice", "bob"}}};
    policy.update = {{2, {"alice", "bob"}}};
    next = policy;
    ++next.serial;
  }

  static std::string signature(const std::vector<SecretKey>& signers, const std::string& content,
                               const std::string& context) {
    SignOptions options;
    options.context = context;
    options.created = kSigningTime;
    std::string blocks;
    for (const SecretKey& signer : signers) blocks += sign_text(signer, content, options);
    return blocks;
  }

  std::string release_by(const std::vector<SecretKey>& signers, const VerifyOptions& options = {}) const {
    return verdict(policy.trusted_keys(), "data", signature(signers, "data", "acme/app"), options);
  }

  VerifyResult update_with(const std::string& text, const std::string& blocks) const {
    return follow_policy(policy, {{"p", as_bytes(text), as_bytes(blocks)}}, {kSigningTime, distrusted})
        .offers.at(0)
        .result;
  }

  std::string update_by(const std::vector<SecretKey>& signers,
                        const std::string& context = "pqsig-policy") const {
    const VerifyResult result = update_with(next.encode(), signature(signers, next.encode(), context));
    return std::string(to_string(result.reason)) + ": " + result.message;
  }

  SecretKey ci = new_key(), alice = new_key(), spare = new_key(), bob = new_key(), stranger = new_key();
  TrustPolicy policy = TrustPolicy::create("acme/app", {{"ci", {ci.public_key()}},
                                                        {"alice", {alice.public_key(), spare.public_key()}},
                                                        {"bob", {bob.public_key()}}});
  TrustPolicy next;
  TrustedKeys distrusted;
};

Fingerprint id(const SecretKey& key) { return key.public_key().fingerprint(); }

}  // namespace

TEST_CASE_METHOD(Project, "a release must meet every quorum", "[policy]") {
  CHECK(release_by({ci, alice}) == "ok");
  CHECK(release_by({bob, stranger, ci}) == "ok");
  CHECK(release_by({ci}) == "below-threshold");
  CHECK(release_by({alice, bob}) == "below-threshold");
  CHECK(release_by({ci, stranger}) == "below-threshold");
  CHECK(release_by({stranger}) == "unknown-key");
  CHECK(verdict(policy.trusted_keys(), "data",
                signature({ci}, "data", "acme/app") + signature({bob}, "other", "acme/app")) ==
        "below-threshold");
}

TEST_CASE_METHOD(Project, "a holder counts once", "[policy]") {
  policy.release = policy.update;
  CHECK(release_by({alice, spare, alice}) == "below-threshold");
  CHECK(release_by({spare, bob}) == "ok");
}

TEST_CASE_METHOD(Project, "a release has the policy's context and no option overrides it", "[policy]") {
  CHECK(verdict(policy.trusted_keys(), "data", signature({ci, alice}, "data", "")) == "wrong-context");
  VerifyOptions context;
  context.context = "other";
  CHECK(error_of([&] { release_by({ci, alice}, context); }).code() == Errc::kUsage);
  VerifyOptions threshold;
  threshold.threshold = 3;
  CHECK(error_of([&] { release_by({ci, alice}, threshold); }).code() == Errc::kUsage);
  CHECK(error_of([&] { policy.trusted_keys().add({stranger.public_key()}); }).code() == Errc::kUsage);
}

TEST_CASE_METHOD(Project, "a retired key passes only for earlier signatures", "[policy]") {
  policy.release = {{1, {"alice"}}};
  policy.retire({id(alice)}, kSigningTime + 1, /*now=*/0);
  CHECK(release_by({alice}) == "ok");
  SignOptions undated;
  VerifyOptions ssh;
  undated.context = "acme/app";
  undated.format = ssh.format = SignatureFormat::kSsh;
  CHECK(verdict(policy.trusted_keys(), "data", sign_text(alice, "data", undated), ssh) == "retired-key");
  CHECK(verdict(policy.trusted_keys(), "data", sign_text(spare, "data", undated), ssh) == "ok");
  policy.retire({id(alice)}, kSigningTime, /*now=*/0);
  CHECK(release_by({alice}) == "retired-key");
  CHECK(release_by({alice, spare}) == "ok");
}

TEST_CASE_METHOD(Project, "a revoked key never passes", "[policy]") {
  TrustedKeys own = policy.trusted_keys();
  own.revoke(id(bob));
  CHECK(verdict(own, "data", signature({ci, bob}, "data", "acme/app")) == "below-threshold");
  policy.revoke({id(alice)});
  CHECK(release_by({alice}) == "revoked-key");
  CHECK(release_by({ci, alice}) == "below-threshold");
  CHECK(release_by({ci, spare}) == "ok");
}

TEST_CASE_METHOD(Project, "a signature before the earliest date is too old", "[policy]") {
  VerifyOptions options;
  options.not_before = kSigningTime;
  CHECK(release_by({ci, alice}, options) == "ok");
  options.not_before = kSigningTime + 1;
  CHECK(release_by({ci, alice}, options) == "too-old");
  options.format = SignatureFormat::kSsh;
  CHECK(error_of([&] { release_by({ci, alice}, options); }).code() == Errc::kUsage);
  CHECK(parse_not_before("1970-01-02", 0) == 86'400);
  CHECK(parse_not_before("30m", 2000) == 200);
  CHECK(parse_not_before("90d", 2000) == 0);
}

TEST_CASE_METHOD(Project, "a key that could not count is refused for signing", "[policy]") {
  SignOptions options;
  options.created = kSigningTime;
  uint64_t now = kSigningTime - 1;
  const auto refusal = [&](const SecretKey& key) {
    return std::string(error_of([&] { policy.require_signer(id(key), options, now); }).what());
  };
  policy.release = {{1, {"alice", "bob"}}};
  policy.retire({id(alice)}, kSigningTime, /*now=*/0);
  policy.revoke({id(spare)});
  CHECK(contains(refusal(alice), "retired"));
  CHECK(contains(refusal(spare), "revokes"));
  CHECK(contains(refusal(ci), "in no quorum"));
  CHECK(contains(refusal(stranger), "does not list"));
  options.created = kSigningTime - 1;
  CHECK_NOTHROW(policy.require_signer(id(alice), options, now));
  ++now;
  CHECK(contains(refusal(alice), "retired"));
  --now;
  options.format = SignatureFormat::kSsh;
  CHECK(contains(refusal(alice), "no date"));
}

TEST_CASE_METHOD(Project, "an update must meet the stored rule", "[policy]") {
  next.update = {{1, {"alice"}}};
  CHECK(update_by({alice, bob}) == "ok: ");
  CHECK(starts_with(update_by({alice, spare, ci}),
                    "below-threshold: serial 2 does not meet the update rule of serial 1"));
  CHECK(starts_with(update_by({alice, bob}, "acme/app"), "wrong-context"));
  distrusted.revoke(id(bob));
  CHECK(starts_with(update_by({alice, bob}),
                    "below-threshold: serial 2 does not meet the update rule of serial 1"));
}

TEST_CASE_METHOD(Project, "an update must meet its own rule", "[policy]") {
  next.revoke({id(alice)});
  CHECK(starts_with(update_by({alice, bob}), "below-threshold: serial 3 does not meet its own update rule"));
  CHECK(update_by({alice, spare, bob}) == "ok: ");
}

TEST_CASE_METHOD(Project, "an update must have a higher serial", "[policy]") {
  policy.serial = next.serial;
  next.release = next.update;
  CHECK(starts_with(update_by({alice, bob}), "rejected-update: it is on another branch"));
  ++policy.serial;
  CHECK(starts_with(update_by({alice, bob}), "rejected-update: it is an older version"));
}

TEST_CASE_METHOD(Project, "an old version is called old whoever signed it", "[policy]") {
  policy.serial = next.serial + 1;
  CHECK(starts_with(update_by({alice}), "rejected-update: it is an older version"));
}

TEST_CASE_METHOD(Project, "an update must leave keys for the next one", "[policy]") {
  next.retire({id(alice)}, kSigningTime + 1, /*now=*/0);
  CHECK(update_by({alice, bob}) == "ok: ");
  next.retire({id(bob)}, kSigningTime + 1, /*now=*/0);
  CHECK(starts_with(update_by({alice, bob}),
                    "rejected-update: serial 4 cannot follow serial 1: it retires keys"));
}

TEST_CASE_METHOD(Project, "an update must keep the context", "[policy]") {
  next.context = "acme/other";
  CHECK(
      starts_with(update_by({alice, bob}), "rejected-update: serial 2 cannot follow serial 1: its context"));
}

TEST_CASE_METHOD(Project, "an update must keep every revocation", "[policy]") {
  policy.revoked = {{id(stranger), "stolen"}};
  CHECK(starts_with(update_by({alice, bob}),
                    "rejected-update: serial 2 cannot follow serial 1: it drops the revocation"));
  next.revoked = {{id(stranger), "in other words"}};
  CHECK(update_by({alice, bob}) == "ok: ");
}

TEST_CASE_METHOD(Project, "a plain update survives another layout and no other change", "[policy]") {
  const std::string text = next.encode();
  const std::string blocks = signature({alice, bob}, text, "pqsig-policy");
  CHECK(update_with("\xef\xbb\xbf" + replaced(text, "\n", "\r\n"), blocks).ok());
  CHECK(update_with(replaced(text, "  ", "\t"), blocks).ok());
  CHECK(update_with(replaced(text, "\"any\": 2", "\"any\": 1"), blocks).reason == Reason::kModified);
  const std::string by_hand = replaced(text, "\n", "\r\n");
  CHECK(update_with(by_hand, signature({alice, bob}, by_hand, "pqsig-policy")).ok());
  CHECK(update_with("{}", signature({alice, bob}, "{}", "pqsig-policy")).reason == Reason::kRejectedUpdate);
}

}  // namespace pqsig::test
