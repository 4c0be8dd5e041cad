// The explanations that concern keys, policies and the terms of a signature.
#include <array>
#include <set>

#include "base/strings.h"
#include "base/utf8.h"
#include "pqsig/time.h"
#include "verdict/explanations.h"

namespace pqsig {
namespace {

constexpr const char* kAskForCurrentKey = "ask for a signature by the signer's current key";

std::string describe_missing(const std::vector<Fingerprint>& signers, const TrustRules& rules) {
  std::string needs;
  for (const Quorum& rest : unmet_quorums(signers, rules)) {
    needs += (needs.empty() ? "" : ", and ") + std::to_string(rest.any) +
             (signers.empty() ? " of " : " more of ") + some_of(rest.of);
  }
  return "the policy needs " + needs;
}

Explanation wrong_context(std::string_view found, const Demands& demands) {
  const auto describe = [](std::string_view context) {
    return context.empty() ? "no context" : "the context " + in_quotes(context);
  };
  const std::string option = found.empty() ? "leave out --context" : "pass " + with_value("--context", found);
  return {"signed with " + describe(found) + ", but checked with " + describe(demands.context) +
              bytes_if_accented(found, demands.context),
          "the signature is for another purpose; " + (demands.keys.rules()
                                                          ? "'pqsig sign --policy' sets the context"
                                                          : "if it is the one that you mean, " + option)};
}

}  // namespace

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

std::string describe_trusted(const TrustedKeys& keys) {
  if (keys.rules()) return describe_missing({}, *keys.rules());
  constexpr size_t kMostShown = 5;
  std::string list;
  size_t count = 0;
  for (const PublicKey& key : keys.keys()) {
    if (keys.is_revoked(key.fingerprint())) continue;
    if (++count <= kMostShown) list += (count == 1 ? "" : ", ") + to_hex(key.fingerprint());
  }
  if (count > kMostShown) list += " and " + std::to_string(count - kMostShown) + " more";
  return "trusted: " + (count == 0 ? "none" : list);
}

Explanation explain_policy(Reason reason, const TrustRules& rules) {
  if (reason == Reason::kRevokedPolicy) {
    return {"the policy " + to_hex(rules.policy) + " is revoked",
            "get the fingerprint of the project's current policy by a channel that you trust"};
  }
  return {"the policy expired at " + format_time(rules.expires.value()),
          "fetch the project's update of it; 'pqsig trust update' takes that into the store"};
}

Explanation explain_standing(Reason reason, const UnverifiedClaim& claim, const Demands& demands) {
  const std::string by = "signed by " + claim.signer_in_words + ", ";
  if (!claim.signer) return {by + "a type that pqsig does not have", "check it with 'ssh-keygen -Y verify'"};
  if (reason == Reason::kRevokedKey) return {by + "which is revoked", kAskForCurrentKey};
  if (reason == Reason::kInsecureScheme) {
    const Scheme& scheme = demands.keys.find(*claim.signer)->known_scheme();
    return {by + "whose scheme " + std::string(scheme.name) + " is " + describe_status(scheme),
            "such a signature proves little; --allow-insecure accepts it all the same"};
  }
  if (demands.keys.rules()) {
    return {by + "which the policy does not list",
            "if the project has published a newer policy, take it with 'pqsig trust update'"};
  }
  return {by + "which is not trusted",
          "get the signer's public key by a channel that you trust, and pass it with -p or store it with "
          "'pqsig trust add'"};
}

Explanation explain_terms(Reason reason, const AuthenticClaim& claim, const Demands& demands) {
  const Statement& statement = claim.statement();
  const std::string when = demands.container.carries(Container::kTimes)
                               ? "signed at " + format_time(statement.created)
                               : "signed without a date";
  switch (reason) {
    case Reason::kRetiredKey:
      return {when + " by key " + to_hex(claim.key().fingerprint()) + ", which was retired at " +
                  format_time(demands.keys.rules().value().retired.at(claim.key().fingerprint())),
              kAskForCurrentKey};
    case Reason::kExpired:
      return {"the signature expired at " + format_time(statement.expires),
              "get a newer release, or judge it at an earlier time with --at"};
    case Reason::kTooOld:
      return {when + ", which is before " + format_time(demands.options.not_before.value()),
              "get a newer release; this one may be an old one served again"};
    case Reason::kFutureDated:
      return {when + ", which is more than a day after " + format_time(demands.now),
              "check this machine's clock and any --at; if they are right, ask the signer to sign it again"};
    default:
      return wrong_context(statement.context, demands);
  }
}

Explanation explain_bad_signature(const UnverifiedClaim& claim) {
  return {claim.content_hash
              ? "the content is not what " + claim.signer_in_words + " signed, or the signature is damaged"
              : "the signature does not verify under " + claim.signer_in_words,
          "it is damaged or forged; do not use the file"};
}

Explanation explain_no_signer(const Failure& furthest, const Demands& demands) {
  const bool is_key_at_fault =
      furthest.reason >= Reason::kUnknownKey && furthest.reason <= Reason::kInsecureScheme;
  return {furthest.message + (is_key_at_fault ? "; " + demands.trusted_in_words : ""), furthest.hint};
}

Explanation explain_shortfall(const std::vector<Fingerprint>& signers, const std::optional<Failure>& furthest,
                              const Demands& demands) {
  Explanation words{"", demands.container.carries(Container::kCoSigners)
                            ? "ask another key holder to run 'pqsig sign --append'"
                            : "get another key holder's signature, and join the files with cat"};
  if (const std::optional<TrustRules>& rules = demands.keys.rules()) {
    std::set<std::string> holders;
    for (const Fingerprint& signer : signers) holders.insert(rules->holder_of.at(signer));
    words.message = "signed by " + some_of(std::vector(holders.begin(), holders.end())) + "; " +
                    describe_missing(signers, *rules);
  } else {
    const size_t holders = demands.keys.count_holders(signers);
    words.message = counted(holders, "independent key") + " signed it, of the " +
                    std::to_string(demands.options.threshold.value_or(1)) + " needed";
    if (holders < signers.size())
      words.hint = "the keys of one file, label or variable count once, as do keys that share a half";
  }
  if (furthest) words.message += "; another signature failed: " + furthest->message;
  if (furthest && is_callers_fault(furthest->reason)) words.hint = furthest->hint;
  return words;
}

}  // namespace pqsig
