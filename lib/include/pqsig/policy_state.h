// How far the signing of a policy has come, as its authors see it. A history vouches only for itself, so
// none of this is a verdict: recipients use policy_updates.h.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pqsig/trust_policy.h"

namespace pqsig {

struct VersionSummary {
  uint64_t serial;
  Fingerprint fingerprint;
  size_t signatures;
};

struct PolicyState {
  TrustPolicy policy;
  std::optional<TrustPolicy> parent = {};  // The last complete version before it. The first has none.
  std::vector<std::string> signed_by = {};
  bool complete = false;  // Recipients would take it today.
  // Who must still sign. A key whose retirement is still to come can make a version complete, but only until
  // then, so its signature is not counted here.
  std::vector<Quorum> missing = {};
  // The keys that signed earlier versions. Anyone can make a history, so a signer who is not among them has
  // nothing to show that this one is the project's.
  std::set<Fingerprint> earlier_signers = {};
  std::optional<std::string> obstacle = {};  // Why no signatures could make it complete.
  std::vector<VersionSummary> history = {};  // The complete versions, oldest first.
  std::vector<VersionSummary> drafts = {};   // Others, which drop out when this one is signed.
};

}  // namespace pqsig
