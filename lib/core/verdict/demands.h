// What a verification demands of a signature, and how it can fall short.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "containers/container.h"

namespace pqsig {

// How the signature and the content were found.
struct SignatureOrigin {
  // Only one that the caller chose may vouch for one entry of a directory: else a file could stand in for a
  // tree.
  bool is_chosen;
  std::string suggested_name = {};  // Its file's name without the suffix, if it has such a name.
  // Both are absolute, with links resolved.
  std::string current_folder = {};
  std::string signature_folder = {};
};

struct Demands {
  // Throws for bad options or an empty set of keys. The first two arguments must outlive it.
  Demands(const TrustedKeys& trusted, const VerifyOptions& chosen, SignatureOrigin found, uint64_t clock);

  const TrustedKeys& keys;
  const VerifyOptions& options;
  const Container& container;
  SignatureOrigin origin;
  uint64_t now;
  std::string_view context;
  std::string trusted_in_words;  // For messages, which may be many.
};

// Why nothing can pass under the policy, if there is one: its pin is broken, or it is revoked or expired.
std::optional<Failure> check_policy(const Demands& demands);

// Whether a signature by this key can count: it is trusted, not revoked and not insecure.
Reason check_standing(const UnverifiedClaim& claim, const Demands& demands);

// Whether a good signature is in force: it is for this purpose and this time.
Reason check_terms(const AuthenticClaim& claim, const Demands& demands);

// Each takes the keys whose signatures have passed. An unmet quorum is given as what remains of it.
std::vector<Quorum> unmet_quorums(const std::vector<Fingerprint>& signers, const TrustRules& rules);
bool has_enough_holders(const std::vector<Fingerprint>& signers, const Demands& demands);

}  // namespace pqsig
