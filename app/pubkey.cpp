#include "console.h"
#include "key_options.h"

namespace pqsig::app {
namespace {

int run(const Arguments& arguments) {
  require_one_stdin(arguments, {"key", "passphrase-file"});
  const PublicKey key = load_secret_key(arguments, KeyUse::kReading).public_key();
  if (!console::wants_json()) console::data(as_bytes(key.armor()));
  console::json(Json()
                    .flag("ok", true)
                    .text("scheme", key.scheme_name())
                    .text("fingerprint", to_hex(key.fingerprint()))
                    .text("public_key", key.armor()));
  return kExitOk;
}

}  // namespace

Command pubkey_command() {
  return {"pubkey",
          kNoOperands,
          "Print the public key of a secret key",
          {kKeyOption, kPassphraseOption},
          {"pqsig pubkey -k release.key > release.pub"},
          run};
}

}  // namespace pqsig::app
