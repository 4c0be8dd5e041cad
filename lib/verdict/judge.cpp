#include "verdict/judge.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "verdict/comparison.h"

namespace pqsig {
namespace {

Endorsement endorsement_of(const Claim& claim, const std::string& entry) {
  const Statement& statement = claim.statement;
  return {claim.key->fingerprint(),
          claim.key->scheme_name(),
          statement.created,
          statement.expires == 0 ? std::nullopt : std::optional(statement.expires),
          std::string(statement.comment),
          std::string(statement.name),
          entry};
}

}  // namespace

std::string_view to_string(Reason reason) {
  constexpr std::array<std::string_view, 15> kWords{
      "unreadable",      "no-signature",       "malformed-signature", "unknown-key",     "revoked-key",
      "insecure-scheme", "unavailable-scheme", "bad-signature",       "wrong-context",   "expired",
      "not-listed",      "modified",           "wrong-name",          "below-threshold", "ok"};
  return kWords.at(static_cast<size_t>(reason));
}

void fail(VerifyResult& result, const Failure& failure) {
  result.reason = failure.reason;
  result.message = failure.message;
  result.hint = failure.advice.text;
  result.advice = failure.advice;
}

HashSet hashes_needed(const Claims& claims) {
  HashSet hashes;
  for (const Claim& claim : claims.in_force()) hashes.add(claim.statement.hash);
  return hashes;
}

void judge(const Claims& claims, const Content& content, const Policy& policy, VerifyResult& result) {
  Comparison furthest;
  furthest.failure = claims.failure();
  std::vector<Fingerprint> passed;
  for (const Claim& claim : claims.in_force()) {
    if (std::find(passed.begin(), passed.end(), claim.key->fingerprint()) != passed.end()) continue;
    Comparison comparison = compare(claim.statement, content, policy);
    if (!comparison.failure) {
      passed.push_back(claim.key->fingerprint());
      result.signers.push_back(endorsement_of(claim, comparison.entry));
      result.excluded = std::max(result.excluded, comparison.excluded);
    } else if (!furthest.failure || comparison.failure->reason > furthest.failure->reason) {
      furthest = std::move(comparison);
    }
  }

  if (passed.empty()) {
    fail(result, furthest.failure.value());
    result.modified = std::move(furthest.differences.modified);
    result.missing = std::move(furthest.differences.missing);
    result.added = std::move(furthest.differences.added);
    result.excluded = furthest.excluded;
  } else if (const size_t holders = policy.keys.count_holders(passed); holders < policy.options.threshold) {
    std::string message = counted(holders, "independent key") + " signed it, of the " +
                          std::to_string(policy.options.threshold) + " needed";
    Advice advice = holders < passed.size() ? Advice("keys from one file, or that share a half, count once")
                                            : Advice(Remedy::kAskCoSigner);
    if (furthest.failure) {
      message += "; another signature failed: " + furthest.failure->message;
      if (furthest.failure->reason == Reason::kUnavailableScheme) advice = furthest.failure->advice;
    }
    fail(result, {Reason::kBelowThreshold, message, advice});
  } else {
    result.reason = Reason::kOk;
  }
}

}  // namespace pqsig
