#include "keys/trusted_keys.h"

#include "keys/named_keys.h"
#include "keys/secret_key.h"
#include "keys/sources.h"
#include "output/console.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

TrustedKeys chosen_keys(const VerifyArguments& arguments) {
  if (arguments.policy.empty()) {
    return find_trusted_keys(arguments.public_keys, arguments.labels,
                             fingerprint_arguments(arguments.fingerprints));
  }
  TrustedKeys keys = read_policy_keys(arguments.policy);
  apply_default_revocations(keys);
  return keys;
}

}  // namespace

TrustedKeys trusted_keys(const VerifyArguments& arguments) {
  TrustedKeys keys = chosen_keys(arguments);
  for (const std::string& path : arguments.revoked) {
    if (keys.revoke_listed(path) == 0) console::warning(path + ": revokes no key");
  }
  if (console::is_verbose()) {
    for (const PublicKey& key : keys.keys()) {
      console::detail((keys.is_revoked(key.fingerprint()) ? "revoked: " : "trusted: ") +
                      describe_key(key.fingerprint(), key.scheme_name()));
    }
  }
  return keys;
}

VerifyOptions verify_options(const VerifyArguments& arguments, const CommonArguments& common) {
  VerifyOptions options = arguments.options;
  options.format = format_argument(arguments.format);
  options.threads = common.threads;
  options.allow_insecure = common.allow_insecure;
  if (!arguments.at.empty()) options.at = parse_time(arguments.at);
  if (!arguments.not_before.empty())
    options.not_before = parse_not_before(arguments.not_before, current_time());
  return options;
}

}  // namespace pqsig::app
