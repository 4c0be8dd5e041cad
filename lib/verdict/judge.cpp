#include "verdict/judge.h"

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/strings.h"
#include "container/caveats.h"
#include "verdict/comparison.h"
#include "verdict/ssh.h"

namespace pqsig {
namespace {

Endorsement endorsement_of(const Claim& claim, const Comparison& comparison, const TrustedKeys& keys) {
  const Statement& statement = claim.statement;
  return {claim.key->fingerprint(),
          claim.key->scheme_name(),
          statement.created,
          statement.expires == 0 ? std::nullopt : std::optional(statement.expires),
          std::string(statement.comment),
          std::string(statement.name),
          comparison.entry,
          comparison.name_checked,
          keys.file_of(claim.key->fingerprint()),
          !claim.unchecked};
}

void record_tree(Comparison& comparison, VerifyResult& result) {
  result.modified = std::move(comparison.differences.modified);
  result.missing = std::move(comparison.differences.missing);
  result.added = std::move(comparison.differences.added);
  result.excluded = std::max(result.excluded, comparison.excluded);
  result.checked = comparison.checked;
  result.unused_patterns = std::move(comparison.unused_patterns);
}

// A name that is the content's own needs no warning: checking it would have changed nothing.
std::optional<Warning> unchecked_name(const Endorsement& signer, const Content& content) {
  const bool one_entry = !signer.entry.empty();
  if (signer.name_checked || signer.name.empty() ||
      (!one_entry && signer.name == last_component(content.path)))
    return std::nullopt;
  return Warning{std::string(one_entry ? "its directory was " : "") + "signed as " + in_quotes(signer.name) +
                     ", and that name was not checked",
                 one_entry || content.directory ? Remedy::kDemandTreeName : Remedy::kDemandName};
}

// Everything that OK could be taken to mean here, and does not.
void add_caveats(const Content& content, const Policy& policy, VerifyResult& result) {
  std::vector<Warning> warnings = tree_caveats(content);
  if (const size_t absent = result.missing.size(); absent != 0) {
    warnings.push_back({"only " + std::to_string(result.checked) + " of the " +
                        std::to_string(result.checked + absent) +
                        " signed entries are present and were checked"});
  }
  if (result.directory && result.checked == 0 && result.excluded != 0)
    warnings.push_back({"every path is excluded, so nothing was checked", Remedy::kDropExclusion});
  for (const Endorsement& signer : result.signers) {
    if (auto warning = unchecked_name(signer, content)) warnings.push_back(std::move(*warning));
    if (const auto list = policy.keys.list_with_comment_on(signer.fingerprint)) {
      warnings.push_back({*list + " has the signer " + to_hex(signer.fingerprint) +
                              " inside a comment, where it revokes nothing",
                          "to revoke it, put it on a line of its own"});
    }
  }
  if (policy.options.threshold > 1 && policy.keys.source_count() == 1) {
    warnings.push_back({"the threshold was met by keys from one file, which may all be one person's",
                        "give each key holder a file of their own"});
  }
  for (Warning& warning : warnings) {
    const auto& said = result.warnings;
    if (std::find(said.begin(), said.end(), warning.text) == said.end())
      add_warning(result, std::move(warning));
  }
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
    Comparison comparison = claim.unchecked ? compare_ssh(*claim.key, *claim.unchecked, content, policy)
                                            : compare(claim.statement, content, policy);
    if (!comparison.failure) {
      passed.push_back(claim.key->fingerprint());
      result.signers.push_back(endorsement_of(claim, comparison, policy.keys));
      record_tree(comparison, result);
    } else if (!furthest.failure || comparison.failure->reason > furthest.failure->reason) {
      furthest = std::move(comparison);
    }
  }

  if (passed.empty()) {
    fail(result, furthest.failure.value());
    record_tree(furthest, result);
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
    add_caveats(content, policy, result);
  }
}

}  // namespace pqsig
