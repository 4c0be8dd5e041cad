#include "keys/trusted_keys.h"

#include "base/strings.h"
#include "keys/named_keys.h"
#include "keys/secret_key.h"
#include "keys/sources.h"
#include "output/console.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

TrustedKeys chosen_keys(const VerifyArguments& arguments, const CommonArguments& common) {
  const std::vector<Fingerprint> pins = fingerprint_arguments(arguments.fingerprints);
  TrustedKeys distrusted;  // The steps from a pin are checked with these too.
  for (const std::string& path : arguments.revoked) distrusted.revoke_listed(path);
  if (!arguments.policy.empty()) {
    apply_default_revocations(distrusted);
    return read_policy_keys(arguments.policy, pins, distrusted, verify_options(arguments, common));
  }
  TrustedKeys keys = find_trusted_keys(arguments.public_keys, arguments.labels, pins);
  keys.revoke_as(distrusted);
  return keys;
}

}  // namespace

TrustedKeys trusted_keys(const VerifyArguments& arguments, const CommonArguments& common) {
  TrustedKeys keys = chosen_keys(arguments, common);
  if (console::is_verbose()) {
    for (const PublicKey& key : keys.keys()) {
      const std::string holder =
          keys.rules() ? " of " + in_quotes(keys.rules()->holder_of.at(key.fingerprint())) : "";
      console::detail((keys.is_revoked(key.fingerprint()) ? "revoked: " : "trusted: ") +
                      describe_key(key.fingerprint(), key.scheme_name()) + holder);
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
