#include <cstdlib>

#include "console.h"
#include "key_options.h"
#include "pqsig/key_files.h"
#include "prompt.h"
#include "signing/key_sources.h"

namespace pqsig::app {
namespace {

std::string key_path(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("key");
  if (path ? *path == "-" : std::getenv("PQSIG_SECRET_KEY") != nullptr) {
    throw Error(Errc::kUsage,
                std::string("passwd rewrites a key file, and cannot rewrite ") +
                    (path ? "stdin" : "PQSIG_SECRET_KEY"),
                "name the file with -k");
  }
  return path ? *path : default_secret_key_path();
}

SecretBytes new_passphrase(const Arguments& arguments) {
  if (arguments.has("no-passphrase")) return {};
  if (const auto path = arguments.value("new-passphrase-file")) return find_passphrase(path).value();
  SecretBytes typed = can_prompt() ? ask_new_passphrase("New passphrase") : SecretBytes{};
  if (!typed.empty()) return typed;
  throw Error(Errc::kPassphrase, "no new passphrase was given, so the key is unchanged",
              "give one with --new-passphrase-file, or remove it with --no-passphrase");
}

int run(const Arguments& arguments) {
  arguments.forbid_together("no-passphrase", "new-passphrase-file");
  require_one_stdin(arguments, {"passphrase-file", "new-passphrase-file"});
  const std::string path = key_path(arguments);
  bool was_encrypted = false;
  const auto ask_old = [&] {
    was_encrypted = true;
    return passphrase_for(arguments, path)();
  };
  const auto ask_new = [&] {
    warn_if_passphrase_unused(arguments, path, was_encrypted);
    return new_passphrase(arguments);
  };
  const PublicKey key = change_passphrase(path, ask_old, ask_new);

  const bool encrypted = !arguments.has("no-passphrase");
  console::result(path + (encrypted ? ": passphrase changed" : ": no longer has a passphrase"));
  console::json(Json()
                    .flag("ok", true)
                    .text("scheme", key.scheme_name())
                    .text("fingerprint", to_hex(key.fingerprint()))
                    .text("secret_key", path)
                    .flag("encrypted", encrypted));
  return kExitOk;
}

}  // namespace

Command passwd_command() {
  return {"passwd",
          kNoOperands,
          "Change the passphrase of a key file",
          {{'k', "key", "FILE", "Secret key (default: the default key)"},
           kPassphraseOption,
           {0, "new-passphrase-file", "FILE", "Read the new passphrase from the first line of FILE"},
           {0, "no-passphrase", nullptr, "Remove the passphrase"}},
          {"pqsig passwd -k release.key", "pqsig passwd -k ci.key --no-passphrase"},
          run};
}

}  // namespace pqsig::app
