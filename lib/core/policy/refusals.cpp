#include "policy/refusals.h"

#include "base/strings.h"

namespace pqsig {
namespace {

constexpr const char* kFetchAgain =
    "fetch the policy and its signature file again; if it still fails, tell the project";
// The one way on for a recipient who cannot follow. It never leads back to an update.
constexpr const char* kStartAnew =
    "fetch both files again; if it still fails, get the current fingerprint by a channel that you trust, and "
    "start anew from that one";

std::string serial_of(const TrustPolicy& policy) { return "serial " + std::to_string(policy.serial); }

// A release's hints do not fit here: they would send the user to 'trust update' or to 'sign --append'.
Failure refusal_by(const std::string& rule, const VerifyResult& result, const PolicyVersion& next) {
  const std::string subject = serial_of(next.policy) + " does not meet " + rule + ": ";
  if (next.signatures.empty()) return {Reason::kNoSignature, subject + "nobody has signed it", kStartAnew};
  const bool is_set_up = is_callers_fault(result.reason) || result.reason == Reason::kInsecureScheme;
  return {result.reason, subject + result.message, is_set_up ? result.hint : kStartAnew};
}

}  // namespace

Failure refusal_for_damage(const Error& error) {
  switch (error.code()) {
    case Errc::kMalformedPolicy:
      return {Reason::kRejectedUpdate, error.what(), kFetchAgain};
    case Errc::kMalformedSignature:
    case Errc::kLimit:
      return {Reason::kMalformedSignature, error.what(), error.hint()};
    default:
      throw Error(error);
  }
}

Failure refusal_by_older_rule(const VerifyResult& result, const TrustPolicy& older,
                              const PolicyVersion& next) {
  return refusal_by("the update rule of " + serial_of(older), result, next);
}

Failure refusal_by_own_rule(const VerifyResult& result, const PolicyVersion& next) {
  return refusal_by("its own update rule", result, next);
}

Failure refusal_as_successor(const std::string& cause, const TrustPolicy& older, const PolicyVersion& next) {
  return {Reason::kRejectedUpdate,
          serial_of(next.policy) + " cannot follow " + serial_of(older) + ": " + cause, kFetchAgain};
}

Failure refusal_as_revoked(const Fingerprint& policy) {
  return {Reason::kRevokedPolicy, "the policy " + to_hex(policy) + " is revoked", kStartAnew};
}

Failure refusal_as_unreached(const PolicyVersion& offered, const PolicyHistory& history,
                             const TrustPolicy& held, const std::optional<Failure>& blocked) {
  const TrustPolicy& policy = offered.policy;
  if (policy.context != held.context) {
    return {Reason::kRejectedUpdate,
            "its context " + in_quotes(policy.context) + " is not the trusted " + in_quotes(held.context),
            "it is another project's policy"};
  }
  if (policy.serial < held.serial) {
    return {
        Reason::kRejectedUpdate,
        "it is an older version: it has " + serial_of(policy) + ", and " + serial_of(held) + " is trusted",
        "the server or a cache may be giving out an old copy; fetch the current one"};
  }
  if (policy.serial > held.serial && history.find(offered.fingerprint) == nullptr) {
    if (history.versions().empty())
      return {Reason::kNoSignature, "it has no signature file", "fetch the .pqsig file beside it too"};
    return {Reason::kModified, "it is none of the versions that its signature file holds", kFetchAgain};
  }
  if (policy.serial > held.serial && blocked) return *blocked;
  return {Reason::kRejectedUpdate,
          "it is on another branch of the history: it does not descend from the trusted " + serial_of(held),
          kStartAnew};
}

Failure refusal_of_pin(const VerifyResult& result) {
  // A reason such as unknown-key would be read as the release's.
  const bool stays = is_callers_fault(result.reason) || result.reason == Reason::kRevokedPolicy;
  return {stays ? result.reason : Reason::kRejectedUpdate,
          "the policy does not follow from the pinned version: " + result.message, result.hint};
}

Error unknown_pin(const Fingerprint& pin, const PolicyOffer& offer) {
  if (!offer.signature) {
    return {Errc::kWrongKey, "it is not the policy " + to_hex(pin) + ", and has no history beside it",
            "if that is an earlier version, fetch the policy's .pqsig file too; otherwise do not trust it"};
  }
  return {Errc::kWrongKey, "neither it nor any version in its history is the policy " + to_hex(pin),
          "do not trust this file; check that the fingerprint is a policy's, and this project's"};
}

}  // namespace pqsig
