#include "verdict/claims.h"

#include "verdict/explanations.h"

namespace pqsig {

std::variant<AuthenticClaim, Failure> admit(const UnverifiedClaim& claim, ByteView digest,
                                            const Demands& demands, unsigned threads) {
  const PublicKey& key = *demands.keys.find(claim.signer.value());
  std::optional<AuthenticClaim> authentic =
      AuthenticClaim::check(demands.container, claim, key, digest, threads);
  if (!authentic) return failure_of(Reason::kBadSignature, explain_bad_signature(claim));
  if (const Reason reason = check_terms(*authentic, demands); reason != Reason::kOk)
    return failure_of(reason, explain_terms(reason, *authentic, demands));
  return std::move(*authentic);
}

Claims::Claims(const Demands& demands, ByteView text, const std::string& source, unsigned threads) {
  failure_ = check_policy(demands);
  if (failure_) return;
  const std::string name = source.empty() ? "" : source + ": ";
  try {
    for (const ArmorBlock& block :
         armor_.emplace(demands.container.read(text)).require(BlockType::kSignature)) {
      std::optional<Failure> failure = examine_block(demands, block.body, threads);
      if (!failure || (failure_ && failure_->reason >= failure->reason)) continue;
      if (failure->reason == Reason::kMalformedSignature) failure->message.insert(0, name);
      failure_ = std::move(failure);
    }
  } catch (const Error& error) {
    // An armor error or a limit spoils the whole file.
    if (error.code() != Errc::kMalformedSignature && error.code() != Errc::kLimit) throw;
    in_force_.clear();
    awaiting_content_.clear();
    failure_ = {Reason::kMalformedSignature, name + error.what(), error.hint()};
  }
}

std::optional<Failure> Claims::examine_block(const Demands& demands, ByteView block, unsigned threads) try {
  UnverifiedClaim claim = demands.container.parse(block);
  if (const Reason reason = check_standing(claim, demands); reason != Reason::kOk)
    return failure_of(reason, explain_standing(reason, claim, demands));
  // Finds an unavailable scheme before any content is read.
  demands.keys.find(claim.signer.value())->verifier();
  if (claim.content_hash) {
    awaiting_content_.push_back(std::move(claim));
    return std::nullopt;
  }
  auto admitted = admit(claim, {}, demands, threads);
  if (auto* failure = std::get_if<Failure>(&admitted)) return std::move(*failure);
  in_force_.push_back(std::get<AuthenticClaim>(std::move(admitted)));
  return std::nullopt;
} catch (const Error& error) {
  if (error.code() == Errc::kUnavailableScheme)
    return Failure{Reason::kUnavailableScheme, error.what(), error.hint()};
  if (error.code() != Errc::kMalformedSignature) throw;
  return Failure{Reason::kMalformedSignature, error.what(), error.hint()};
}

HashSet Claims::hashes() const {
  HashSet hashes;
  for (const AuthenticClaim& claim : in_force_) hashes.add(claim.statement().hash);
  for (const UnverifiedClaim& claim : awaiting_content_) hashes.add(claim.content_hash.value());
  return hashes;
}

Claims Claims::comparable_with(const Statement& statement) const {
  Claims comparable;
  comparable.failure_ = failure_;
  for (const AuthenticClaim& claim : in_force_) {
    if (claim.statement().hash == statement.hash && claim.statement().directory == statement.directory) {
      comparable.in_force_.push_back(claim);
    } else {
      comparable.failure_ = {Reason::kModified,
                             "its digests are of another kind, so only 'pqsig verify' can count it"};
    }
  }
  return comparable;
}

}  // namespace pqsig
