#include "commands/commands.h"
#include "keys/secret_key.h"
#include "keys/sources.h"
#include "output/console.h"
#include "pqsig/registry.h"

namespace pqsig::app {

int run_identify_verify(const IdentifyArguments& arguments, const CommonArguments& common) {
  IdentifyOptions options;
  options.bits = arguments.bits;
  options.timeout = std::chrono::duration<double>(arguments.timeout_seconds);
  options.allow_insecure = common.allow_insecure;
  std::vector<std::string> paths;
  if (!arguments.public_key.empty()) paths.push_back(arguments.public_key);
  const TrustedKeys trusted = find_trusted_keys(paths);
  const std::vector<PublicKey> keys = trusted.keys();
  if (keys.size() != 1 || trusted.rules()) {
    throw Error(Errc::kUsage,
                "identify takes one key, and was given " +
                    (trusted.rules() ? "a policy" : std::to_string(keys.size())),
                "pass a file that holds only the prover's key with -p");
  }
  const PublicKey& key = keys[0];
  const std::string subject =
      console::width() ? to_hex(key.fingerprint()) : describe_key(key.fingerprint(), key.scheme_name());
  if (trusted.is_revoked(key.fingerprint()))
    throw Error(Errc::kWrongKey, "key " + subject + " is revoked", "give the prover's current key");
  trusted.require_not_named_in_comment(key.fingerprint());
  admit_scheme(key.known_scheme(), common);
  try {
    identify_command(key, arguments.command, options);
  } catch (const Error& error) {
    if (error.code() == Errc::kProtocol) console::failed(subject);
    throw;
  }
  console::passed(subject);
  console::result("  a holder of the key took part, but for a chance of 2^-" + std::to_string(options.bits));
  console::json(Json()
                    .flag("ok", true)
                    .text("scheme", key.scheme_name())
                    .text("fingerprint", to_hex(key.fingerprint()))
                    .integer("bits", options.bits));
  return kExitOk;
}

int run_identify_prove(const KeyArguments& key, const CommonArguments& common) {
  console::reserve_stdout();
  require_one_stdin({{"-", key.path, key.passphrase_file}});
  prove_on_stdio(load_signing_key(key, common), common.allow_insecure);
  return kExitOk;
}

}  // namespace pqsig::app
