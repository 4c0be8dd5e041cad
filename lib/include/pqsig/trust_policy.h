// A project's trust, as one file: who holds which keys, and how many of them must sign. See docs/format.md.
// Nothing here uses a file, a clock, a variable or a thread.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pqsig/sign.h"
#include "pqsig/verify.h"

namespace pqsig {

// A new version of a policy is signed with this context.
inline constexpr std::string_view kPolicyContext = "pqsig-policy";

struct PolicyKey {
  PublicKey key;
  std::optional<uint64_t> retired = {};  // From this time on, its signatures do not count.
};

struct PolicyRevocation {
  Fingerprint fingerprint;
  std::string reason;
};

// What is left empty stays as it is.
struct PolicySettings {
  std::vector<Quorum> release = {};
  std::vector<Quorum> update = {};
  std::optional<std::optional<uint64_t>> expires = {};  // The inner one is empty for never.
};

// A rule is a list of quorums, and is met when all of them are.
bool is_met_by(const std::vector<Quorum>& rule, const std::set<std::string>& holders);
std::set<std::string> holders_in(const std::vector<Quorum>& rule);
// From "2:alice,bob,carol". Throws Errc::kUsage.
Quorum parse_quorum(std::string_view text);

struct TrustPolicy {
  // Each throws Errc::kMalformedPolicy, naming the place, or Errc::kLimit.
  static TrustPolicy parse(ByteView file, SchemeLookup schemes = find_scheme);
  void check() const;
  std::string encode() const;
  // It does not depend on the file's layout, encoding or line ends.
  Fingerprint fingerprint() const;

  std::set<Fingerprint> revoked_keys() const;
  // Those with a key that is neither revoked nor ever retired.
  std::set<std::string> lasting_holders() const;
  // A policy that cannot is no successor, since its recipients could come to be stuck with it.
  bool can_always_be_updated() const { return is_met_by(update, lasting_holders()); }
  // What verifies a release by this policy. `file` is for results.
  TrustedKeys trusted_keys(const std::string& file = "") const;
  // Throws unless a signature that this key makes now, with these options, could count for a release.
  void require_signer(const Fingerprint& signer, const SignOptions& options, uint64_t now) const;

  // Both rules ask for `threshold` of the holders.
  static TrustPolicy create(const std::string& context,
                            const std::map<std::string, std::vector<PublicKey>>& holders,
                            size_t threshold = 1);
  // Each raises the serial and returns true, unless there is nothing to change. Each throws, and changes
  // nothing, if the result would be unsound, or would let too few signers replace the policy.

  // A new holder joins the quorums that list everyone.
  bool add(const std::string& holder, const std::vector<PublicKey>& keys);
  bool set(const PolicySettings& settings);
  // Without a time, it is now at the latest. A retirement that has passed can only be moved to an earlier
  // time.
  bool retire(const std::vector<Fingerprint>& keys, std::optional<uint64_t> time, uint64_t now);
  bool revoke(const std::vector<Fingerprint>& keys, const std::string& reason = "");

  uint64_t serial = 1;
  std::string context;
  std::optional<uint64_t> expires;  // The last second at which a release passes under it.
  std::map<std::string, std::vector<PolicyKey>> holders;
  std::vector<Quorum> release;
  std::vector<Quorum> update;
  std::vector<PolicyRevocation> revoked;
};

// Whether a file is meant as a policy, sound or not.
bool looks_like_policy(ByteView file);

// In words, one to a line.
std::vector<std::string> describe_changes(const TrustPolicy& older, const TrustPolicy& newer);
std::string describe_rule(const std::vector<Quorum>& rule);

}  // namespace pqsig
