#include "console.h"
#include "io/paths.h"
#include "io/staged_file.h"
#include "key_options.h"
#include "pqsig/key_files.h"
#include "prompt.h"
#include "registry/gate.h"
#include "signing/key_sources.h"

namespace pqsig::app {
namespace {

std::string choose_base(const Arguments& arguments) {
  if (const auto base = arguments.value("output")) return *base;
  const std::string folder = config_folder("name the key files with -o");
  create_private_folder(folder);
  return join_path(folder, "default");
}

SecretBytes choose_passphrase(const Arguments& arguments) {
  if (arguments.has("no-passphrase")) return {};
  if (auto given = find_passphrase(arguments.value("passphrase-file"))) return std::move(*given);
  return can_prompt() ? ask_new_passphrase("Passphrase for the new key (empty for none)") : SecretBytes{};
}

int run(const Arguments& arguments) {
  arguments.forbid_together("no-passphrase", "passphrase-file");
  const Scheme& scheme =
      arguments.has("scheme") ? scheme_named(arguments.required("scheme")) : default_scheme();
  admit_scheme(arguments, scheme);
  const SecretKey key = SecretKey::generate(scheme);
  const std::string base = choose_base(arguments);
  const FilePair files(base, ".key", ".pub", arguments.has("force"));  // Refuses before any prompt.
  const KeyFileOptions options{choose_passphrase(arguments), arguments.has("force")};
  write_key_files(key, base, options);

  if (options.passphrase.empty() && !arguments.has("no-passphrase")) {
    console::warning(files.secret_path() + " is not encrypted; 'pqsig passwd' adds a passphrase, and " +
                     "--no-passphrase silences this");
  }
  const std::string fingerprint = to_hex(key.public_key().fingerprint());
  std::string needs = "pqsig and " + files.public_path();
  if (scheme.status == Status::kStandard && scheme.post_quantum) needs += ", with OpenSSL 3.5 or later";
  if (is_insecure(scheme.status)) needs += ", with --allow-insecure";
  console::result("fingerprint:    " + fingerprint);
  console::result("scheme:         " + std::string(scheme.name));
  console::result("status:         " + describe_status(scheme));
  console::result("secret key:     " + files.secret_path() + " (keep it private, and back it up)");
  console::result("public key:     " + files.public_path());
  console::result("verifiers need: " + needs);
  console::json(Json()
                    .flag("ok", true)
                    .text("scheme", scheme.name)
                    .text("fingerprint", fingerprint)
                    .text("public_key", files.public_path())
                    .text("secret_key", files.secret_path()));
  return kExitOk;
}

}  // namespace

Command keygen_command() {
  return {"keygen",
          kNoOperands,
          "Make a key pair",
          {{'a', "scheme", "SCHEME", "Scheme (default: stern-1+ed25519)"},
           {'o', "output", "BASE", "Write BASE.key and BASE.pub (default: the default key)"},
           kPassphraseOption,
           {0, "no-passphrase", nullptr, "Do not encrypt the secret key"},
           {0, "force", nullptr, "Replace existing key files"}},
          {"pqsig keygen -o release", "pqsig keygen -a uov-ip+ed25519 -o ci --no-passphrase"},
          run};
}

}  // namespace pqsig::app
