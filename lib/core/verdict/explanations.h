// The words of a verdict. Each function is told what was decided and returns text, so none can change it.
#pragma once

#include "verdict/comparison.h"

namespace pqsig {

struct Explanation {
  std::string message;
  std::string hint = {};
};

inline Failure failure_of(Reason reason, Explanation words) {
  return {reason, std::move(words.message), std::move(words.hint)};
}

std::string describe_trusted(const TrustedKeys& keys);

// Each takes the failure that the check of the same name found.
Explanation explain_policy(Reason reason, const TrustRules& rules);
Explanation explain_standing(Reason reason, const UnverifiedClaim& claim, const Demands& demands);
Explanation explain_terms(Reason reason, const AuthenticClaim& claim, const Demands& demands);
Explanation explain_comparison(const Comparison& comparison, const Statement& statement,
                               const Content& content, const VerifyOptions& options);

Explanation explain_bad_signature(const UnverifiedClaim& claim);
// For content that no block vouched for, and for content with too few signers. `furthest` is the failure of
// the block that passed the most checks.
Explanation explain_no_signer(const Failure& furthest, const Demands& demands);
Explanation explain_shortfall(const std::vector<Fingerprint>& signers, const std::optional<Failure>& furthest,
                              const Demands& demands);

// Everything that OK could be taken to mean here, and that the caller waived.
std::vector<std::string> describe_waivers(const VerifyResult& result, const Content& content);

}  // namespace pqsig
