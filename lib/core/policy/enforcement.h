// Applying a policy: to releases, and to its own successor.
#pragma once

#include "policy/history.h"
#include "pqsig/verify.h"

namespace pqsig {

// The policy's keys under its rule for releases.
TrustedKeys release_keys(const TrustPolicy& policy, const std::string& file,
                         const std::optional<Failure>& broken_pin);

inline constexpr std::string_view kStrandsRecipients =
    "it retires keys that its update rule needs, and adds none in their place";

// What no signatures can make up for.
std::optional<std::string> why_not_successor(const TrustPolicy& older, const TrustPolicy& newer);

// One version's rule for updates.
class UpdateRule {
 public:
  // A key counts if `retirement_clock` is before its retirement. Without a clock, the date of its signature
  // is believed, which only the policy's own authors can afford.
  UpdateRule(const TrustPolicy& policy, const TrustedKeys& distrusted,
             std::optional<uint64_t> retirement_clock);

  // Whether the version's signatures meet it.
  VerifyResult check(const PolicyVersion& version, uint64_t now, VerifyOptions options) const;

 private:
  TrustedKeys keys_;
};

}  // namespace pqsig
