#include "verdict/demands.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "pqsig/time.h"

namespace pqsig {
namespace {

std::string list_of(const TrustedKeys& trusted) {
  constexpr size_t kMostShown = 5;
  std::string list;
  size_t count = 0;
  for (const PublicKey& key : trusted.keys()) {
    if (trusted.is_revoked(key.fingerprint())) continue;
    if (++count <= kMostShown) list += (count == 1 ? "" : ", ") + to_hex(key.fingerprint());
  }
  if (count > kMostShown) list += " and " + std::to_string(count - kMostShown) + " more";
  return count == 0 ? "none" : list;
}

// A signature without a date cannot show that it came in time.
std::optional<Failure> check_retirement(const AuthenticClaim& claim, const Demands& demands) {
  const std::optional<TrustRules>& rules = demands.keys.rules();
  if (!rules) return std::nullopt;
  const auto retired = rules->retired.find(claim.key().fingerprint());
  if (retired == rules->retired.end()) return std::nullopt;
  const bool is_dated = demands.container.carries(Container::kTimes);
  if (is_dated && rules->retirement_clock.value_or(claim.statement().created) < retired->second)
    return std::nullopt;
  return Failure{Reason::kRetiredKey,
                 "signed " + (is_dated ? "at " + format_time(claim.statement().created) : "without a date") +
                     " by key " + to_hex(retired->first) + ", which was retired at " +
                     format_time(retired->second),
                 "ask for a signature by the signer's current key"};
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
      trusted_in_words(list_of(trusted)) {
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
  if (demands.keys.is_revoked(rules->policy)) {
    return Failure{Reason::kRevokedPolicy, "the policy " + to_hex(rules->policy) + " is revoked",
                   "get the fingerprint of the project's current policy by a channel that you trust"};
  }
  if (rules->expires && demands.now > *rules->expires) {
    return Failure{Reason::kExpiredPolicy, "the policy expired at " + format_time(*rules->expires),
                   "fetch the project's update of it; 'pqsig trust update' takes that into the store"};
  }
  return std::nullopt;
}

std::optional<Failure> check_standing(const UnverifiedClaim& claim, const Demands& demands) {
  const auto failure = [&](Reason reason, const std::string& standing, const char* hint) {
    return Failure{
        reason,
        "signed by " + claim.signer_in_words + ", " + standing + "; trusted: " + demands.trusted_in_words,
        hint};
  };
  if (!claim.signer)
    return failure(Reason::kUnknownKey, "a type that pqsig does not have",
                   "check it with 'ssh-keygen -Y verify'");
  const Fingerprint& signer = *claim.signer;
  const PublicKey* key = demands.keys.find(signer);
  if (key == nullptr && demands.keys.rules()) {
    return failure(Reason::kUnknownKey, "which the policy does not list",
                   "if the project has published a newer policy, take it with 'pqsig trust update'");
  }
  if (key == nullptr) {
    return failure(
        Reason::kUnknownKey, "which is not trusted",
        "get the signer's public key by a channel that you trust, and pass it with -p or store it with "
        "'pqsig trust add'");
  }
  if (demands.keys.is_revoked(signer)) {
    return failure(Reason::kRevokedKey, "which is revoked",
                   "ask for a signature by the signer's current key");
  }
  if (key->scheme() != nullptr && is_insecure(key->scheme()->status) && !demands.options.allow_insecure) {
    return failure(Reason::kInsecureScheme,
                   "whose scheme " + key->scheme_name() + " is " + describe_status(*key->scheme()),
                   "such a signature proves little; --allow-insecure accepts it all the same");
  }
  return std::nullopt;
}

std::optional<Failure> check_terms(const AuthenticClaim& claim, const Demands& demands) {
  const Statement& statement = claim.statement();
  if (const std::string_view expected = demands.context; statement.context != expected) {
    const auto describe = [](std::string_view context) {
      return context.empty() ? "no context" : "the context " + in_quotes(context);
    };
    return Failure{
        Reason::kWrongContext,
        "signed with " + describe(statement.context) + ", but checked with " + describe(expected) +
            bytes_if_accented(statement.context, expected),
        demands.keys.rules()
            ? "the signature is for another purpose; 'pqsig sign --policy' sets the context"
            : "the signature is for another purpose; if it is the one that you mean, " +
                  (statement.context.empty() ? "leave out --context"
                                             : "pass " + with_value("--context", statement.context))};
  }
  if (std::optional<Failure> failure = check_retirement(claim, demands)) return failure;
  if (statement.expires != 0 && demands.now > statement.expires) {
    return Failure{Reason::kExpired, "the signature expired at " + format_time(statement.expires),
                   "get a newer release, or judge it at an earlier time with --at"};
  }
  if (const auto earliest = demands.options.not_before; earliest && statement.created < *earliest) {
    return Failure{
        Reason::kTooOld,
        "signed at " + format_time(statement.created) + ", which is before " + format_time(*earliest),
        "get a newer release; this one may be an old one served again"};
  }
  return std::nullopt;
}

}  // namespace pqsig
