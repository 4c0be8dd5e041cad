#include "commands/pubkey.h"

#include "console.h"
#include "key_options.h"
#include "key_sources.h"

namespace pqsig::app {

int run_pubkey(const PubkeyArguments& arguments, const CommonArguments& /*common*/) {
  require_one_stdin({{arguments.key.path, arguments.key.passphrase_file}});
  const PublicKey key = load_secret_key(arguments.key).public_key();
  if (!console::wants_json()) console::data(as_bytes(key.armor()));
  console::json(Json()
                    .flag("ok", true)
                    .text("scheme", key.scheme_name())
                    .text("fingerprint", to_hex(key.fingerprint()))
                    .text("public_key", key.armor()));
  return kExitOk;
}

}  // namespace pqsig::app
