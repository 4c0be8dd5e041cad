#include "verdict/judge.h"

#include <algorithm>

#include "verdict/comparison.h"
#include "verdict/explanations.h"

namespace pqsig {
namespace {

Endorsement endorsement_of(const AuthenticClaim& claim, const Comparison& comparison,
                           const Demands& demands) {
  const Statement& statement = claim.statement();
  Endorsement signer;
  signer.fingerprint = claim.key().fingerprint();
  signer.scheme = claim.key().scheme_name();
  if (demands.container.carries(Container::kTimes)) signer.created = statement.created;
  if (statement.expires != 0) signer.expires = statement.expires;
  signer.comment = statement.comment;
  if (statement.has_name()) signer.name = statement.name;
  if (comparison.entry != nullptr) signer.entry = comparison.entry->path;
  signer.name_checked = comparison.name_checked;
  signer.key_file = demands.keys.file_of(signer.fingerprint);
  if (const auto& rules = demands.keys.rules()) signer.holder = rules->holder_of.at(signer.fingerprint);
  return signer;
}

void record_tree(Comparison& comparison, VerifyResult& result) {
  result.modified = std::move(comparison.differences.modified);
  result.missing = std::move(comparison.differences.missing);
  result.added = std::move(comparison.differences.added);
  result.excluded = std::max(result.excluded, comparison.excluded);
  result.checked = comparison.checked;
}

// Why the keys that signed this content are not enough. `other` is the failure of any other block.
std::optional<Failure> check_signers(const std::vector<Fingerprint>& signers,
                                     const std::optional<Failure>& other, const Demands& demands) try {
  for (const Fingerprint& signer : signers) demands.keys.require_not_named_in_comment(signer);
  if (const std::optional<TrustRules>& rules = demands.keys.rules())
    demands.keys.require_not_named_in_comment(rules->policy);
  if (has_enough_holders(signers, demands)) return std::nullopt;
  // The signature that could not be checked may be the one that is missing, so this is no verdict.
  const bool is_open = other && other->reason == Reason::kUnavailableScheme;
  return failure_of(is_open ? other->reason : Reason::kBelowThreshold,
                    explain_shortfall(signers, other, demands));
} catch (const Error& error) {
  if (error.code() != Errc::kMalformedList) throw;
  return Failure{Reason::kMalformedList, error.what(), error.hint()};
}

}  // namespace

bool is_callers_fault(Reason reason) {
  return reason == Reason::kUnreadable || reason == Reason::kUnavailableScheme ||
         reason == Reason::kMalformedList;
}

void fail(VerifyResult& result, const Failure& failure) {
  result.reason = failure.reason;
  result.message = failure.message;
  result.hint = failure.hint;
}

VerifyResult judge(const Claims& claims, const Content& content, const Demands& demands, unsigned threads) {
  if (content.directory) demands.container.require_fit_for_directory(content.path);
  VerifyResult result;
  result.path = content.path;
  result.directory = content.directory;
  std::vector<Fingerprint> passed;
  // Of the block that passed the most checks and then failed.
  std::optional<Failure> furthest = claims.failure();
  Comparison furthest_comparison;
  const auto is_further = [&](Reason reason) { return !furthest || reason > furthest->reason; };
  const auto weigh = [&](const AuthenticClaim& claim) {
    if (std::find(passed.begin(), passed.end(), claim.key().fingerprint()) != passed.end()) return;
    Comparison comparison = compare(claim.statement(), content, demands);
    if (comparison.reason == Reason::kOk) {
      passed.push_back(claim.key().fingerprint());
      result.signers.push_back(endorsement_of(claim, comparison, demands));
      record_tree(comparison, result);
    } else if (is_further(comparison.reason)) {
      furthest = failure_of(comparison.reason,
                            explain_comparison(comparison, claim.statement(), content, demands.options));
      furthest_comparison = std::move(comparison);
    }
  };
  for (const AuthenticClaim& claim : claims.in_force()) weigh(claim);
  for (const UnverifiedClaim& claim : claims.awaiting_content()) {
    const auto admitted = admit(claim, content.digest(claim.content_hash.value()), demands, threads);
    if (const auto* failure = std::get_if<Failure>(&admitted)) {
      if (is_further(failure->reason)) furthest = *failure;
    } else {
      weigh(std::get<AuthenticClaim>(admitted));
    }
  }

  if (passed.empty()) {
    fail(result, failure_of(furthest.value().reason, explain_no_signer(*furthest, demands)));
    record_tree(furthest_comparison, result);
  } else if (const std::optional<Failure> failure = check_signers(passed, furthest, demands)) {
    fail(result, *failure);
  } else {
    result.reason = Reason::kOk;
    result.warnings = describe_waivers(result, content);
  }
  return result;
}

}  // namespace pqsig
