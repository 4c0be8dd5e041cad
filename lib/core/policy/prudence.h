// What a policy's authors may not do. Readers do not ask this, since a stored policy must go on opening.
#pragma once

#include "pqsig/trust_policy.h"

namespace pqsig {

// Throws Errc::kMalformedPolicy if the rules need more signatures than a file holds, or let fewer signers of
// releases replace the policy than must sign a release.
void require_prudent_rules(const TrustPolicy& policy);

// Throws Errc::kMalformedPolicy for a holder whom `older` does not have, and whose name differs from
// another's only in letter case. `older` is null for a first version.
void require_distinct_new_names(const TrustPolicy& policy, const TrustPolicy* older);

// Why a signature that this key makes at this time would not count towards the rule.
std::optional<std::string> why_not_counted(const Fingerprint& signer, uint64_t time,
                                           const TrustPolicy& policy, const std::vector<Quorum>& rule);

}  // namespace pqsig
