// Why a version of a policy was not taken, in words. Each is called once that is decided.
#pragma once

#include "policy/history.h"
#include "pqsig/policy_updates.h"

namespace pqsig {

// Rethrows an error that is not the offer's fault.
Failure refusal_for_damage(const Error& error);

Failure refusal_by_older_rule(const VerifyResult& result, const TrustPolicy& older,
                              const PolicyVersion& next);
Failure refusal_by_own_rule(const VerifyResult& result, const PolicyVersion& next);
Failure refusal_as_successor(const std::string& cause, const TrustPolicy& older, const PolicyVersion& next);
Failure refusal_as_revoked(const Fingerprint& policy);

// For a version that was never tried. `blocked` is why the first step from `held` failed, if there was one.
Failure refusal_as_unreached(const PolicyVersion& offered, const PolicyHistory& history,
                             const TrustPolicy& held, const std::optional<Failure>& blocked);

Failure refusal_of_pin(const VerifyResult& result);
Error unknown_pin(const Fingerprint& pin, const PolicyOffer& offer);

}  // namespace pqsig
