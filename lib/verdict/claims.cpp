#include "verdict/claims.h"

#include "base/strings.h"
#include "container/block.h"
#include "format/text.h"
#include "pqsig/time.h"
#include "verdict/ssh.h"

namespace pqsig {
namespace {

std::optional<Failure> check_terms(const Statement& statement, const Policy& policy) {
  if (statement.context != policy.options.context) {
    const auto describe = [](std::string_view context) {
      return context.empty() ? "no context" : "the context " + in_quotes(context);
    };
    return Failure{Reason::kWrongContext,
                   "signed with " + describe(statement.context) + ", but checked with " +
                       describe(policy.options.context) +
                       bytes_if_accented(statement.context, policy.options.context),
                   Remedy::kExpectContext};
  }
  if (statement.expires != 0 && policy.now > statement.expires) {
    return Failure{Reason::kExpired, "the signature expired at " + format_time(statement.expires),
                   Remedy::kJudgeEarlier};
  }
  return std::nullopt;
}

}  // namespace

Claims::Claims(const Policy& policy, ByteView text, const std::string& source, unsigned threads) {
  const std::string name = source.empty() ? "" : source + ": ";
  try {
    for (const ByteView& block : read_blocks(policy.options.format, text)) {
      std::optional<Failure> failure = examine_block(policy, block, threads);
      if (!failure || (failure_ && failure_->reason >= failure->reason)) continue;
      if (failure->reason == Reason::kMalformedSignature) failure->message.insert(0, name);
      failure_ = std::move(failure);
    }
  } catch (const Error& error) {
    // An armor error or a limit spoils the whole file.
    if (error.code() != Errc::kMalformedSignature && error.code() != Errc::kLimit) throw;
    claims_.clear();
    failure_ = {Reason::kMalformedSignature, name + error.what(), error.advice()};
  }
}

std::vector<ByteView> Claims::read_blocks(SignatureFormat format, ByteView text) {
  if (is_ssh(format)) {
    ssh_bodies_ = ssh::require_signatures(text);
    return {ssh_bodies_.begin(), ssh_bodies_.end()};
  }
  std::vector<ByteView> bodies;
  for (const Block& block : armor_.emplace(text, Label::kSignature).require(Label::kSignature))
    bodies.push_back(block.body);
  return bodies;
}

std::optional<Failure> Claims::examine_block(const Policy& policy, ByteView block, unsigned threads) try {
  if (is_ssh(policy.options.format)) return examine_ssh_block(policy, block, threads, claims_);
  const SignatureBody body = SignatureBody::parse(block);
  if (auto failure = check_standing(body.fingerprint, policy)) return failure;
  const PublicKey* key = policy.keys.find(body.fingerprint);
  if (!is_signed_by(body, *key, threads)) {
    return Failure{Reason::kBadSignature,
                   "the signature does not verify under key " + to_hex(body.fingerprint),
                   "it is damaged or forged; do not use the file"};
  }
  Statement statement = Statement::parse(body.statement);
  if (auto failure = check_terms(statement, policy)) return failure;
  claims_.push_back({key, std::move(statement)});
  return std::nullopt;
} catch (const Error& error) {
  if (error.code() == Errc::kUnavailableScheme) {
    return Failure{Reason::kUnavailableScheme, error.what(), error.advice()};
  }
  if (error.code() != Errc::kMalformedSignature) throw;
  return Failure{Reason::kMalformedSignature, error.what(), error.advice()};
}

}  // namespace pqsig
