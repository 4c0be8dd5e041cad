// Following a policy from a version that is trusted to a newer one. See docs/format.md.
// Nothing here uses a file, a clock, a variable or a thread.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqsig/trust_policy.h"

namespace pqsig {

// A policy as a project publishes it. Neither part is trusted.
struct PolicyOffer {
  std::string path;  // For results.
  ByteView policy;
  std::optional<ByteView> signature = {};  // The history, or signatures of the policy as a plain file.
};

// What the recipient brings to every step.
struct PolicyTerms {
  uint64_t now;
  TrustedKeys distrusted = {};  // Only its revocations are used, of keys and of policies.
  VerifyOptions options = {};
  SchemeLookup schemes = find_scheme;
};

struct PolicyChange {
  TrustPolicy before;
  TrustPolicy after;
};

struct OfferVerdict {
  VerifyResult result;                   // It is ok() if this very version was reached.
  std::vector<PolicyChange> steps = {};  // Those that passed since the offer before.
};

struct [[nodiscard]] PolicyUpdate {
  // The last version that passed, or else the stored one. Store it even if the update is not ok(): it may
  // revoke the key of whoever made a later version fail.
  TrustPolicy newest;
  bool changed = false;
  // Oldest first. An offer that is older than the stored version is left out, unless it is the newest.
  std::vector<OfferVerdict> offers = {};

  // Whether no offer failed. The newest of them is then `newest`.
  bool ok() const;
};

// Takes every step that leads on from `stored`. The offers may come in any order. Whatever is wrong with one
// is reported in its result, and does not keep the others from being taken.
PolicyUpdate follow_policy(const TrustPolicy& stored, const std::vector<PolicyOffer>& offers,
                           const PolicyTerms& terms);

// Why the offered policy does not follow from the pinned version of its history. Of several pins, the newest
// counts. Throws Errc::kWrongKey for a pin that is no version there, and as TrustPolicy::parse does.
[[nodiscard]] std::optional<Failure> check_pins(const PolicyOffer& offer,
                                                const std::vector<Fingerprint>& pins,
                                                const PolicyTerms& terms);

// What verifies a release by the offered policy, with the recipient's revocations. Nothing passes under it
// if check_pins fails. Without a pin, the policy is trusted as it is.
TrustedKeys keys_of_policy(const PolicyOffer& offer, const std::vector<Fingerprint>& pins,
                           const PolicyTerms& terms);

}  // namespace pqsig
