#include "pqsig/identify.h"

#include "console.h"
#include "key_options.h"
#include "registry/gate.h"
#include "signing/key_sources.h"

namespace pqsig::app {
namespace {

int run_verify(const Arguments& arguments) {
  IdentifyOptions options;
  options.bits = static_cast<unsigned>(arguments.integer("bits", options.bits, 16, 256));
  options.timeout = std::chrono::duration<double>(arguments.seconds("timeout", options.timeout.count()));
  options.allow_insecure = arguments.has("allow-insecure");
  const std::vector<PublicKey> keys = find_trusted_keys(arguments.values("public-key")).keys();
  if (keys.size() != 1) {
    throw Error(Errc::kUsage, "identify takes one key, and was given " + std::to_string(keys.size()),
                "pass a file that holds only the prover's key with -p");
  }
  const PublicKey& key = keys[0];
  const std::string subject = describe_key(key.fingerprint(), key.scheme_name());
  admit_scheme(arguments, scheme_in_file(key.scheme_name()));
  try {
    identify_command(key, arguments.operands, options);
  } catch (const Error& error) {
    if (error.code() == Errc::kProtocol) console::verdict(subject, false);
    throw;
  }
  console::verdict(subject, true);
  console::result("  a holder of the key took part, but for a chance of 2^-" + std::to_string(options.bits));
  console::json(Json()
                    .flag("ok", true)
                    .text("scheme", key.scheme_name())
                    .text("fingerprint", to_hex(key.fingerprint()))
                    .number("bits", options.bits));
  return kExitOk;
}

int run_prove(const Arguments& arguments) {
  console::reserve_stdout();
  require_one_stdin(arguments, {"key", "passphrase-file"}, {"-"});
  prove_on_stdio(load_secret_key(arguments, KeyUse::kSigning), arguments.has("allow-insecure"));
  return kExitOk;
}

}  // namespace

std::vector<Command> identify_commands() {
  constexpr const char* kExample =
      "pqsig identify verify -p host.pub -- ssh host pqsig identify prove -k host.key";
  return {{"identify verify",
           {"-- COMMAND...", 1, SIZE_MAX},
           "Check interactively that a command holds a key",
           {{'p', "public-key", "KEY", "The public key of the prover"},
            {0, "bits", "N", "Allow a cheating chance of 2^-N (default: 32)"},
            {0, "timeout", "S", "Seconds to wait (default: 30)"}},
           {kExample},
           run_verify},
          {"identify prove",
           kNoOperands,
           "Answer identify verify on stdin and stdout",
           {kKeyOption, kPassphraseOption},
           {kExample},
           run_prove}};
}

}  // namespace pqsig::app
