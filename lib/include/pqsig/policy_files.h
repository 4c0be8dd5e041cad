// Trust policies on disk, each with its history in PATH.pqsig. Every change is atomic and made under a lock.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pqsig/policy_state.h"
#include "pqsig/policy_updates.h"

namespace pqsig {

// "-" is standard input.
TrustPolicy read_policy(const std::string& path);

// For recipients. `distrusted` gives their own revocations.

struct [[nodiscard]] PinnedPolicy {
  std::optional<TrustPolicy> policy;  // Present unless there is a failure.
  std::optional<Failure> failure;
};

// See check_pins.
PinnedPolicy read_pinned_policy(const std::string& path, const std::vector<Fingerprint>& pins,
                                const TrustedKeys& distrusted = {}, const VerifyOptions& options = {});

// The keys and rules by which that policy verifies a release. See keys_of_policy.
TrustedKeys read_policy_keys(const std::string& path, const std::vector<Fingerprint>& pins = {},
                             const TrustedKeys& distrusted = {}, const VerifyOptions& options = {});

// Follows the policy at `path` to the newest of these files, and stores every step that passes. Signature
// files among them are skipped. See follow_policy.
PolicyUpdate update_policy(const std::string& path, const std::vector<std::string>& newer_files,
                           const TrustedKeys& distrusted, const VerifyOptions& options = {});

// For authors.

// Throws Errc::kExists rather than replace anything.
void write_new_policy(const std::string& path, const TrustPolicy& policy);

// Writes the policy back if `edit` returns true.
PolicyChange edit_policy(const std::string& path, const std::function<bool(TrustPolicy&)>& edit);

// A policy, and earlier versions that its history is to take in, each with any signatures beside it.
struct PolicySource {
  std::string path;
  std::vector<std::string> after = {};
};

// Whether PATH.pqsig exists, and holds a history.
bool has_history(const std::string& path);
PolicyState read_policy_state(const PolicySource& source);

// Adds one signature to the history, and returns the new state. `shown` is the state that the signer has
// seen: it is Errc::kChanged if the policy or its parent is now another. Of the options, only allow_insecure
// and threads are used.
PolicyState sign_policy(const PublicKey& key, const Signer& signer, const PolicySource& source,
                        const PolicyState& shown, const SignOptions& options = {});

}  // namespace pqsig
