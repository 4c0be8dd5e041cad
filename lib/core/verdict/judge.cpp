#include "verdict/judge.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "verdict/comparison.h"
#include "verdict/counting.h"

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
  signer.entry = comparison.entry;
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

// Everything that OK could be taken to mean here, and that the caller waived.
std::vector<std::string> waivers(const VerifyResult& result, const Content& content) {
  std::vector<std::string> warnings;
  if (const auto links = content.outside_links(); !links.empty())
    warnings.push_back(describe_outside_links(links));
  if (const size_t absent = result.missing.size(); absent != 0) {
    warnings.push_back("only " + std::to_string(result.checked) + " of the " +
                       std::to_string(result.checked + absent) +
                       " signed entries are present and were checked");
  }
  if (result.excluded != 0)
    warnings.push_back(counted(result.excluded, "path") + " excluded, and so not checked");
  for (const Endorsement& signer : result.signers) {
    if (signer.name_checked || signer.name.empty()) continue;
    const std::string warning = "signed as " + in_quotes(signer.name) + ", and that name was not checked";
    if (warnings.empty() || warnings.back() != warning) warnings.push_back(warning);
  }
  return warnings;
}

// Why the keys that signed this content are not enough. `other` is the failure of any other block.
std::optional<Failure> check_signers(const std::vector<Fingerprint>& signers,
                                     const std::optional<Failure>& other, const Demands& demands) try {
  for (const Fingerprint& signer : signers) demands.keys.require_not_named_in_comment(signer);
  if (const std::optional<TrustRules>& rules = demands.keys.rules())
    demands.keys.require_not_named_in_comment(rules->policy);
  std::optional<Failure> failure = check_count(signers, demands);
  if (!failure || !other) return failure;
  failure->message += "; another signature failed: " + other->message;
  // The signature that could not be checked may be the one that is missing, so this is no verdict.
  if (other->reason == Reason::kUnavailableScheme)
    return Failure{other->reason, failure->message, other->hint};
  return failure;
} catch (const Error& error) {
  if (error.code() != Errc::kMalformedList) throw;
  return Failure{Reason::kMalformedList, error.what(), error.hint()};
}

}  // namespace

bool is_callers_fault(Reason reason) {
  return reason == Reason::kUnreadable || reason == Reason::kUnavailableScheme ||
         reason == Reason::kMalformedList;
}

std::string_view to_string(Reason reason) {
  constexpr std::array<std::string_view, static_cast<size_t>(Reason::kOk) + 1> kWords{
      "unreadable",
      "no-signature",
      "revoked-policy",
      "expired-policy",
      "malformed-signature",
      "unknown-key",
      "revoked-key",
      "insecure-scheme",
      "unavailable-scheme",
      "bad-signature",
      "wrong-context",
      "retired-key",
      "expired",
      "too-old",
      "future-dated",
      "not-listed",
      "modified",
      "outside-link",
      "wrong-name",
      "malformed-list",
      "below-threshold",
      "rejected-update",
      "ok",
  };
  return kWords.at(static_cast<size_t>(reason));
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
  Comparison furthest;
  furthest.failure = claims.failure();
  std::vector<Fingerprint> passed;
  const auto note_failure = [&](Comparison comparison) {
    if (!furthest.failure || comparison.failure.value().reason > furthest.failure->reason)
      furthest = std::move(comparison);
  };
  const auto weigh = [&](const AuthenticClaim& claim) {
    if (std::find(passed.begin(), passed.end(), claim.key().fingerprint()) != passed.end()) return;
    Comparison comparison = compare(claim.statement(), content, demands);
    if (comparison.failure) return note_failure(std::move(comparison));
    passed.push_back(claim.key().fingerprint());
    result.signers.push_back(endorsement_of(claim, comparison, demands));
    record_tree(comparison, result);
  };
  for (const AuthenticClaim& claim : claims.in_force()) weigh(claim);
  for (const UnverifiedClaim& claim : claims.awaiting_content()) {
    const auto admitted = admit(claim, content.digest(claim.content_hash.value()), demands, threads);
    if (const auto* failure = std::get_if<Failure>(&admitted)) {
      note_failure({*failure});
    } else {
      weigh(std::get<AuthenticClaim>(admitted));
    }
  }

  if (passed.empty()) {
    fail(result, furthest.failure.value());
    record_tree(furthest, result);
  } else if (const std::optional<Failure> failure = check_signers(passed, furthest.failure, demands)) {
    fail(result, *failure);
  } else {
    result.reason = Reason::kOk;
    result.warnings = waivers(result, content);
  }
  return result;
}

}  // namespace pqsig
