#include "verdict/demands.h"

#include <algorithm>
#include <set>

#include "pqsig/time.h"
#include "verdict/explanations.h"

namespace pqsig {
namespace {

// A signature without a date cannot show that it came in time.
bool follows_retirement(const AuthenticClaim& claim, const Demands& demands) {
  const std::optional<TrustRules>& rules = demands.keys.rules();
  if (!rules) return false;
  const auto retired = rules->retired.find(claim.key().fingerprint());
  if (retired == rules->retired.end()) return false;
  return !demands.container.carries(Container::kTimes) ||
         rules->retirement_clock.value_or(claim.statement().created) >= retired->second;
}

}  // namespace

Demands::Demands(const TrustedKeys& trusted, const VerifyOptions& chosen, SignatureOrigin found,
                 uint64_t clock)
    : keys(trusted),
      options(chosen),
      container(container_for(chosen.format)),
      origin(std::move(found)),
      now(chosen.at.value_or(clock)),
      context(container.context_for(trusted.rules() ? trusted.rules()->context : chosen.context)),
      trusted_in_words(describe_trusted(trusted)) {
  if (keys.rules() && (!options.context.empty() || options.threshold))
    throw Error(Errc::kUsage, "a policy has its own context and quorums",
                "leave out --context and --threshold");
  if (options.threshold == 0U) throw Error(Errc::kUsage, "the threshold must be at least 1");
  if ((options.name || options.tree_name) && options.any_name)
    throw Error(Errc::kUsage, "a name cannot be both expected and waived");
  container.require_fit(options);
  require_valid_texts(options.context, "", options.name.value_or(""));
  limits::kName.check(options.tree_name.value_or("").size());
  if (keys.keys().empty())
    throw Error(Errc::kNoKey, "no trusted key is left",
                "check that each --fingerprint is that of a key given; 'pqsig inspect KEY.pub' shows it");
}

std::optional<Failure> check_policy(const Demands& demands) {
  const std::optional<TrustRules>& rules = demands.keys.rules();
  if (!rules) return std::nullopt;
  if (rules->broken_pin) return rules->broken_pin;
  const auto failure = [&](Reason reason) { return failure_of(reason, explain_policy(reason, *rules)); };
  if (demands.keys.is_revoked(rules->policy)) return failure(Reason::kRevokedPolicy);
  if (rules->expires && demands.now > *rules->expires) return failure(Reason::kExpiredPolicy);
  return std::nullopt;
}

Reason check_standing(const UnverifiedClaim& claim, const Demands& demands) {
  const PublicKey* key = claim.signer ? demands.keys.find(*claim.signer) : nullptr;
  if (key == nullptr) return Reason::kUnknownKey;
  if (demands.keys.is_revoked(key->fingerprint())) return Reason::kRevokedKey;
  if (key->scheme() != nullptr && is_insecure(key->scheme()->status) && !demands.options.allow_insecure)
    return Reason::kInsecureScheme;
  return Reason::kOk;
}

Reason check_terms(const AuthenticClaim& claim, const Demands& demands) {
  const Statement& statement = claim.statement();
  if (statement.context != demands.context) return Reason::kWrongContext;
  if (follows_retirement(claim, demands)) return Reason::kRetiredKey;
  if (statement.expires != 0 && demands.now > statement.expires) return Reason::kExpired;
  if (!demands.options.not_before) return Reason::kOk;
  if (statement.created < *demands.options.not_before) return Reason::kTooOld;
  // Such a date would meet every bound for ever, and an updater that stores it would refuse all that follows.
  if (statement.created > demands.now && statement.created - demands.now > kMostSecondsAhead)
    return Reason::kFutureDated;
  return Reason::kOk;
}

std::vector<Quorum> unmet_quorums(const std::vector<Fingerprint>& signers, const TrustRules& rules) {
  std::set<std::string> holders;
  for (const Fingerprint& signer : signers) holders.insert(rules.holder_of.at(signer));
  std::vector<Quorum> unmet;
  for (Quorum rest : rules.quorums) {
    for (const std::string& holder : holders) {
      const auto others = std::remove(rest.of.begin(), rest.of.end(), holder);
      if (others != rest.of.end() && rest.any != 0) --rest.any;
      rest.of.erase(others, rest.of.end());
    }
    if (rest.any != 0) unmet.push_back(std::move(rest));
  }
  return unmet;
}

bool has_enough_holders(const std::vector<Fingerprint>& signers, const Demands& demands) {
  if (const std::optional<TrustRules>& rules = demands.keys.rules())
    return unmet_quorums(signers, *rules).empty();
  return demands.keys.count_holders(signers) >= demands.options.threshold.value_or(1);
}

}  // namespace pqsig
