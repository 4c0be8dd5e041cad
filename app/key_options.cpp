#include "key_options.h"

#include "console.h"
#include "key_sources.h"
#include "pqsig/inspect.h"
#include "pqsig/key_files.h"
#include "pqsig/passphrase.h"
#include "prompt.h"
#include "words.h"

namespace pqsig::app {
namespace {

SecretKey load(const KeyArguments& key, const std::function<void(const Scheme&)>& admit,
               const std::function<void()>& before_prompt) {
  std::optional<Fingerprint> pinned;
  if (!key.fingerprint.empty()) pinned = fingerprint_argument(key.fingerprint);
  const SecretKeyText found = find_secret_key(key.path);
  const BlockSummary summary = with_source(found.source, [&] { return inspect_secret_key(found.text); });
  warn_if_exposed(found.source);
  if (!summary.encrypted) warn_if_passphrase_given(key, found.source);
  with_source(found.source, [&] {
    // Parsing confirms the stored fingerprint and scheme.
    if (pinned && *pinned != summary.fingerprint) {
      throw Error(Errc::kWrongKey, "is key " + to_hex(summary.fingerprint) + ", not key " + to_hex(*pinned),
                  "check which key this job was given");
    }
    admit(scheme_in_file(summary.scheme));
  });
  console::detail("secret key from " + found.source);
  if (summary.encrypted && before_prompt && !is_passphrase_given(key.passphrase_file)) before_prompt();
  std::optional<SecretKey> opened;
  with_passphrase(key, found.source, [&](const PassphraseSource& passphrase) {
    opened = with_source(found.source, [&] { return SecretKey::parse(found.text, passphrase); });
  });
  return opened.value();
}

}  // namespace

void warn_if_insecure(const Scheme& scheme) {
  if (is_insecure(scheme.status))
    console::warning(std::string(scheme.name) + " is " + describe_status(scheme));
}

void warn_if_exposed(const std::string& path) {
  if (is_exposed(path)) console::warning(path + ": others can read this secret key; run chmod 600 on it");
}

void admit_scheme(const Scheme& scheme, const CommonArguments& common) {
  require_permitted(scheme, common.allow_insecure);
  warn_if_insecure(scheme);
}

Fingerprint fingerprint_argument(const std::string& hex) {
  if (const std::optional<Fingerprint> fingerprint = parse_fingerprint(hex)) return *fingerprint;
  throw Error(Errc::kUsage, "--fingerprint needs all 64 hex digits, not " + in_quotes(hex),
              "'pqsig inspect KEY.pub' shows them");
}

void with_passphrase(const KeyArguments& key, const std::string& source,
                     const std::function<void(const PassphraseSource&)>& open) {
  constexpr int kTries = 3;
  int typed = 0;
  const PassphraseSource passphrase = [&] {
    if (std::optional<SecretBytes> given = find_passphrase(key.passphrase_file)) return std::move(*given);
    if (can_prompt())
      return ask_passphrase((typed++ == 0 ? "Passphrase for " : "Wrong passphrase. Try again for ") + source);
    throw Error(Errc::kPassphrase, "the key is encrypted, and there is no terminal to ask for its passphrase",
                "give it with --passphrase-file or PQSIG_PASSPHRASE");
  };
  while (true) {
    try {
      return open(passphrase);
    } catch (const Error& error) {
      if (error.advice().remedy != Remedy::kRetypePassphrase || typed == 0 || typed == kTries) throw;
    }
  }
}

void warn_if_passphrase_given(const KeyArguments& key, const std::string& source) {
  if (key.passphrase_file.empty()) return;
  read_passphrase_file(key.passphrase_file);  // A file that cannot be read is still an error.
  console::warning(source + ": not encrypted, so --passphrase-file was not needed");
}

SecretKey load_secret_key(const KeyArguments& key) {
  return load(
      key, [](const Scheme& /*scheme*/) {}, nullptr);
}

SecretKey load_signing_key(const KeyArguments& key, const CommonArguments& common,
                           const std::function<void()>& before_prompt) {
  return load(
      key, [&](const Scheme& scheme) { admit_scheme(scheme, common); }, before_prompt);
}

std::string describe_key(const Fingerprint& fingerprint, std::string_view scheme) {
  return to_hex(fingerprint) + " (" + std::string(scheme) + ")";
}

}  // namespace pqsig::app
