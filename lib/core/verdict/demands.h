// What a verification demands of a signature, and how it can fall short.
#pragma once

#include <optional>
#include <string>

#include "containers/container.h"

namespace pqsig {

// How the signature was found.
struct SignatureOrigin {
  // Only one that the caller chose may vouch for one entry of a directory: else a file could stand in for a
  // tree.
  bool is_chosen;
  std::string suggested_name = {};  // Its file's name without the suffix, if it has such a name.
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

// Why a signature by this key cannot count: it is unknown, revoked or insecure.
std::optional<Failure> check_standing(const UnverifiedClaim& claim, const Demands& demands);

// Why a good signature is not in force: it is for another purpose or time.
std::optional<Failure> check_terms(const AuthenticClaim& claim, const Demands& demands);

}  // namespace pqsig
