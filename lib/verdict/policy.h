// What every step of a verdict shares.
#pragma once

#include <optional>
#include <string>

#include "pqsig/verify.h"

namespace pqsig {

struct Failure {
  Reason reason;
  std::string message;
  Advice advice = {};
};

// How the signature was found. Only one that the caller chose may vouch for one entry of a directory: else
// a file could stand in for a tree.
enum class SignatureOrigin { kBesideContent, kChosenByCaller };

struct Policy {
  // Throws for bad options or an empty set of keys. Both arguments must outlive the policy.
  Policy(const TrustedKeys& trusted, const VerifyOptions& chosen, SignatureOrigin found);

  const TrustedKeys& keys;
  const VerifyOptions& options;
  SignatureOrigin origin;
  uint64_t now;
  std::string trusted_in_words;  // For messages, which may be many.
};

// Why a signature by this key cannot count: it is unknown, revoked or insecure.
std::optional<Failure> check_standing(const Fingerprint& signer, const Policy& policy);

}  // namespace pqsig
