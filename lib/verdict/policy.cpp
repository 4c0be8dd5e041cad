#include "verdict/policy.h"

#include "format/limits.h"
#include "format/statement.h"
#include "pqsig/time.h"
#include "verdict/ssh.h"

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

}  // namespace

Policy::Policy(const TrustedKeys& trusted, const VerifyOptions& chosen, SignatureOrigin found)
    : keys(trusted),
      options(chosen),
      origin(found),
      now(chosen.at.value_or(current_time())),
      trusted_in_words(list_of(trusted)) {
  if (options.threshold == 0) throw Error(Errc::kUsage, "the threshold must be at least 1");
  if ((options.name || options.tree_name) && options.any_name)
    throw Error(Errc::kUsage, "a name cannot be both expected and waived");
  if (is_ssh(options.format)) require_fit_for_ssh(options);
  require_valid_texts(options.context, "", options.name.value_or(""));
  limits::kName.check(options.tree_name.value_or("").size());
  if (keys.keys().empty()) throw Error(Errc::kNoKey, "no trusted key is left", Remedy::kCheckPins);
}

std::optional<Failure> check_standing(const Fingerprint& signer, const Policy& policy) {
  const auto failure = [&](Reason reason, const std::string& standing, const Advice& advice) {
    return Failure{
        reason, "signed by key " + to_hex(signer) + ", " + standing + "; trusted: " + policy.trusted_in_words,
        advice};
  };
  const PublicKey* key = policy.keys.find(signer);
  if (key == nullptr) {
    return failure(Reason::kUnknownKey, "which is not trusted", Remedy::kTrustSigner);
  }
  if (policy.keys.is_revoked(signer)) {
    return failure(Reason::kRevokedKey, "which is revoked",
                   "ask for a signature by the signer's current key");
  }
  if (key->scheme() != nullptr && is_insecure(key->scheme()->status) && !policy.options.allow_insecure) {
    return failure(Reason::kInsecureScheme,
                   "whose scheme " + key->scheme_name() + " is " + describe_status(*key->scheme()),
                   Remedy::kAcceptInsecure);
  }
  return std::nullopt;
}

}  // namespace pqsig
