#include "pqsig/verify.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/parallel.h"
#include "base/strings.h"
#include "format/time.h"
#include "io/paths.h"
#include "signing/comparison.h"

namespace pqsig {
namespace {

SignatureFile::Policy checked_policy(const TrustedKeys& keys, const VerifyOptions& options) {
  if (options.threshold == 0) throw Error(Errc::kUsage, "the threshold must be at least 1");
  if (options.name && options.any_name) throw Error(Errc::kUsage, "--name and --any-name exclude each other");
  require_valid_texts(options.context, "", options.name.value_or(""));
  if (keys.keys().empty()) {
    throw Error(Errc::kNoKey, "no trusted key is left",
                "check that each --fingerprint is that of a key given; 'pqsig inspect KEY.pub' shows it");
  }
  return {keys, options, options.at.value_or(current_time()), thread_count(options.threads)};
}

void fail(VerifyResult& result, const Failure& failure) {
  result.reason = failure.reason;
  result.message = failure.message;
  result.hint = failure.hint;
}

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

void judge(const SignatureFile& signatures, Content& content, const SignatureFile::Policy& policy,
           VerifyResult& result) {
  const VerifyOptions& options = policy.options;
  result.directory = content.is_directory();
  HashSet hashes;
  for (const Claim& claim : signatures.claims()) hashes.add(claim.statement.hash);
  if (!hashes.empty()) content.read(hashes, options, policy.threads);

  Comparison furthest;
  furthest.failure = signatures.failure();
  std::vector<Fingerprint> passed;
  for (const Claim& claim : signatures.claims()) {
    if (std::find(passed.begin(), passed.end(), claim.key->fingerprint()) != passed.end()) continue;
    Comparison comparison = compare(claim.statement, content, options);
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
  } else if (const size_t holders = policy.keys.count_holders(passed); holders < options.threshold) {
    std::string message = counted(holders, "independent key") + " signed it, of the " +
                          std::to_string(options.threshold) + " needed";
    std::string hint = holders < passed.size() ? "keys from one file, or that share a half, count once"
                                               : "ask another key holder to run 'pqsig sign --append'";
    if (furthest.failure) {
      message += "; another signature failed: " + furthest.failure->message;
      if (furthest.failure->reason == Reason::kUnavailableScheme) hint = furthest.failure->hint;
    }
    fail(result, {Reason::kBelowThreshold, message, hint});
  } else {
    result.reason = Reason::kOk;
  }
}

// Anything that stops the check leaves the result as unreadable.
template <class Check>
VerifyResult guarded(const std::string& path, const Check& check) {
  VerifyResult result;
  result.path = path;
  try {
    check(result);
  } catch (const Error& error) {
    result.signers.clear();
    fail(result, {Reason::kUnreadable, error.what(), error.hint()});
  }
  return result;
}

std::string normal_form(std::string_view path) {
  std::string normal = starts_with(path, "/") ? "/" : "";
  for (const std::string_view component : components_of(path)) normal.append("/").append(component);
  return normal;
}

// X.pqsig is skipped if X is checked, which in turn depends on any shorter name given.
std::vector<std::string> without_signatures(const std::vector<std::string>& paths) {
  std::set<std::string, std::less<>> given;
  for (const std::string& path : paths) given.insert(normal_form(path));
  std::vector<std::string> checked;
  for (const std::string& path : paths) {
    std::string name = normal_form(path);
    bool skipped = false;
    while (ends_with(name, kSignatureSuffix)) {
      name.resize(name.size() - kSignatureSuffix.size());
      if (given.count(name) == 0) break;
      skipped = !skipped;
    }
    if (!skipped) checked.push_back(path);
  }
  return checked;
}

}  // namespace

std::string_view to_string(Reason reason) {
  constexpr std::array<std::string_view, 15> kWords{
      "unreadable",      "no-signature",       "malformed-signature", "unknown-key",     "revoked-key",
      "insecure-scheme", "unavailable-scheme", "bad-signature",       "wrong-context",   "expired",
      "not-listed",      "modified",           "wrong-name",          "below-threshold", "ok"};
  return kWords.at(static_cast<size_t>(reason));
}

VerifyResult verify_stream(const TrustedKeys& keys, std::istream& input, ByteView signature,
                           const VerifyOptions& options) {
  VerifyOptions named = options;
  named.signature_path = "-";  // The caller chose this signature, so it may vouch for one entry.
  const SignatureFile::Policy policy = checked_policy(keys, named);
  return guarded("", [&](VerifyResult& result) {
    Content content(input);
    judge(SignatureFile(policy, signature), content, policy, result);
  });
}

std::vector<VerifyResult> verify_paths(const TrustedKeys& keys, const std::vector<std::string>& paths,
                                       const VerifyOptions& options) {
  const SignatureFile::Policy policy = checked_policy(keys, options);
  if (paths.empty())
    throw Error(Errc::kUsage, "nothing to verify", "name a file, a directory, or - for stdin");
  std::optional<SignatureFile> shared;
  if (!options.signature_path.empty()) shared.emplace(policy, std::string());
  const std::vector<std::string> checked = shared ? paths : without_signatures(paths);

  std::vector<VerifyResult> results(checked.size());
  for_each_path(checked, options.threads, [&](size_t index, unsigned threads) {
    results[index] = guarded(checked[index], [&](VerifyResult& result) {
      const SignatureFile::Policy own{keys, options, policy.now, threads};
      Content content(result.path);
      if (shared) return judge(*shared, content, own, result);
      judge(SignatureFile(own, result.path), content, own, result);
    });
  });
  return results;
}

VerifyResult verify_path(const TrustedKeys& keys, const std::string& path, const VerifyOptions& options) {
  return verify_paths(keys, {path}, options).at(0);
}

}  // namespace pqsig
