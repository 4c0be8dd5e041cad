#include "key_options.h"

#include "base/context.h"
#include "base/strings.h"
#include "console.h"
#include "format/bodies.h"
#include "prompt.h"
#include "registry/gate.h"
#include "signing/inspect.h"
#include "signing/key_sources.h"

namespace pqsig::app {

void require_one_stdin(const Arguments& arguments, const std::vector<const char*>& options,
                       std::vector<std::string> paths) {
  for (const char* option : options) {
    for (const std::string& path : arguments.values(option)) paths.push_back(path);
  }
  pqsig::require_one_stdin(paths);
}

void warn_if_insecure(const Scheme& scheme) {
  if (is_insecure(scheme.status))
    console::warning(std::string(scheme.name) + " is " + describe_status(scheme));
}

void warn_if_exposed(const std::string& path) {
  if (is_exposed(path)) console::warning(path + ": others can read this secret key; run chmod 600 on it");
}

void admit_scheme(const Arguments& arguments, const Scheme& scheme) {
  require_permitted(scheme, arguments.has("allow-insecure"));
  warn_if_insecure(scheme);
}

Fingerprint fingerprint_argument(const std::string& hex) {
  if (const std::optional<Fingerprint> fingerprint = parse_fingerprint(hex)) return *fingerprint;
  throw Error(Errc::kUsage, "--fingerprint needs all 64 hex digits, not " + in_quotes(hex),
              "'pqsig inspect KEY.pub' shows them");
}

PassphraseSource passphrase_for(const Arguments& arguments, const std::string& source) {
  return [path = arguments.value("passphrase-file"), source] {
    if (std::optional<SecretBytes> given = find_passphrase(path)) return std::move(*given);
    if (can_prompt()) return ask_passphrase("Passphrase for " + source);
    throw Error(Errc::kPassphrase, "the key is encrypted, and there is no terminal to ask for its passphrase",
                "give it with --passphrase-file or PQSIG_PASSPHRASE");
  };
}

void warn_if_passphrase_unused(const Arguments& arguments, const std::string& source, bool encrypted) {
  if (encrypted || !arguments.has("passphrase-file")) return;
  find_passphrase(arguments.value("passphrase-file"));  // A file that cannot be read is still an error.
  console::warning(source + ": not encrypted, so --passphrase-file was not needed");
}

SecretKey load_secret_key(const Arguments& arguments, KeyUse use) {
  std::optional<Fingerprint> pinned;
  if (const auto hex = arguments.value("fingerprint")) pinned = fingerprint_argument(*hex);
  const SecretKeyText found = find_secret_key(arguments.value("key"));
  const BlockSummary summary = naming(found.source, [&] { return inspect_secret_key(found.text); });
  warn_if_exposed(found.source);
  warn_if_passphrase_unused(arguments, found.source, summary.encrypted);
  return naming(found.source, [&] {
    // Parsing confirms the stored fingerprint and scheme.
    if (pinned && *pinned != summary.fingerprint) {
      throw Error(Errc::kWrongKey, "is key " + to_hex(summary.fingerprint) + ", not key " + to_hex(*pinned),
                  "check which key this job was given");
    }
    if (use == KeyUse::kSigning) admit_scheme(arguments, scheme_in_file(summary.scheme));
    console::detail("secret key from " + found.source);
    return SecretKey::parse(found.text, passphrase_for(arguments, found.source));
  });
}

std::string describe_key(const Fingerprint& fingerprint, std::string_view scheme) {
  return to_hex(fingerprint) + " (" + std::string(scheme) + ")";
}

}  // namespace pqsig::app
