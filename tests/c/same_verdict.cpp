// Writes a C++ test's trust and options out as the texts and calls of the C interface.
#include <algorithm>

#include "c/verifier.h"
#include "pqsig/trust_policy.h"
#include "support/catch.h"

namespace pqsig::test {
namespace {

bool has_c_form(const TrustedKeys& trusted, const VerifyOptions& options) {
  const std::vector<PublicKey> keys = trusted.keys();
  const auto is_registered = [](const PublicKey& key) {
    return key.scheme() != nullptr && find_verifying_scheme(key.scheme_name()) == nullptr;
  };
  return options.format == SignatureFormat::kPqsig && !options.allow_insecure && options.exclude.empty() &&
         std::none_of(keys.begin(), keys.end(), is_registered);
}

std::vector<std::string> texts_by_holder(const TrustedKeys& trusted) {
  std::map<Fingerprint, std::string> by_first_key;
  for (const PublicKey& key : trusted.keys()) {
    const auto holds_it = [&](const auto& holder) {
      return !trusted.is_revoked(holder.first) && !trusted.is_revoked(key.fingerprint()) &&
             trusted.count_holders({holder.first, key.fingerprint()}) == 1;
    };
    const auto holder = std::find_if(by_first_key.begin(), by_first_key.end(), holds_it);
    by_first_key[holder == by_first_key.end() ? key.fingerprint() : holder->first] += key.armor();
  }
  std::vector<std::string> texts;
  texts.reserve(by_first_key.size());
  for (const auto& [first_key, text] : by_first_key) texts.push_back(text);
  return texts;
}

std::string policy_text(const TrustedKeys& trusted) {
  const TrustRules& rules = trusted.rules().value();
  TrustPolicy policy;
  policy.context = rules.context;
  policy.release = rules.quorums;
  for (const PublicKey& key : trusted.keys()) {
    PolicyKey& held = policy.holders[rules.holder_of.at(key.fingerprint())].emplace_back(PolicyKey{key});
    if (rules.retired.count(key.fingerprint()) != 0) held.retired = rules.retired.at(key.fingerprint());
  }
  Quorum& anyone = policy.update.emplace_back(Quorum{1, {}});
  for (const auto& [holder, keys] : policy.holders) anyone.of.push_back(holder);
  return policy.encode();
}

std::string revocation_list(const TrustedKeys& trusted) {
  std::string list = "# A list may not be blank.\n";
  for (const PublicKey& key : trusted.keys()) {
    if (trusted.is_revoked(key.fingerprint())) list += to_hex(key.fingerprint()) + "\n";
    try {
      trusted.require_not_named_in_comment(key.fingerprint());
    } catch (const Error&) {
      list += "# " + to_hex(key.fingerprint()) + "\n";
    }
  }
  return list;
}

}  // namespace

void check_same_through_c(Reason reason, const TrustedKeys& keys, const std::string& content,
                          std::string_view signature, const VerifyOptions& options) {
  // C has the content's own name, which a signature without one fits. It has no way to demand a name.
  const bool fails_demanded_name = reason == Reason::kWrongName && options.name && !options.tree_name;
  if (!has_c_form(keys, options) || fails_demanded_name) return;
  const CVerifier verifier =
      keys.rules() ? c_with_policy(policy_text(keys)) : c_trusting(texts_by_holder(keys));
  const std::string revoked = revocation_list(keys);
  pqsig_verifier_add_revocations(verifier.get(), revoked.data(), revoked.size());
  if (!options.context.empty()) pqsig_verifier_set_context(verifier.get(), options.context.c_str());
  if (options.threshold) pqsig_verifier_set_threshold(verifier.get(), *options.threshold);
  if (options.at) pqsig_verifier_set_time(verifier.get(), *options.at);
  if (options.not_before) pqsig_verifier_set_not_before(verifier.get(), *options.not_before);
  if (options.tree_name) pqsig_verifier_set_tree_name(verifier.get(), options.tree_name->c_str());
  if (options.any_name) pqsig_verifier_allow_any_name(verifier.get());
  const int status = reason == Reason::kOk      ? PQSIG_OK
                     : is_callers_fault(reason) ? PQSIG_ERROR
                                                : PQSIG_REJECTED;
  const std::string name = options.name.value_or("a name that nobody signed");
  const std::string through_c = c_check(verifier, std::string(signature), content, name.c_str());
  CAPTURE(pqsig_verifier_message(verifier.get()));
  CHECK(through_c == std::to_string(status) + " " + std::string(to_string(reason)));
}

}  // namespace pqsig::test
