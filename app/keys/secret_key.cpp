#include "keys/secret_key.h"

#include "base/strings.h"
#include "encoding/key_scan.h"
#include "files/passphrase.h"
#include "keys/openssh/lines.h"
#include "keys/passphrases.h"
#include "keys/sources.h"
#include "os/file.h"
#include "os/process.h"
#include "output/console.h"
#include "pqsig/inspect.h"
#include "pqsig/key_files.h"

namespace pqsig::app {
namespace {

void require_pinned(const std::optional<Fingerprint>& pinned, const Fingerprint& found) {
  if (!pinned || *pinned == found) return;
  throw Error(Errc::kWrongKey, "is key " + to_hex(found) + ", not key " + to_hex(*pinned),
              "check which key this job was given");
}

std::optional<Fingerprint> pin_of(const KeyArguments& key) {
  return key.fingerprint.empty() ? std::nullopt : std::optional(fingerprint_argument(key.fingerprint));
}

SecretKey unlock(const SecretKeyText& found, const KeyArguments& key) {
  constexpr int kTries = 3;
  for (int tries = 1;; ++tries) {
    bool was_typed = false;
    const PassphraseSource passphrase = [&] {
      if (std::optional<SecretBytes> given = find_passphrase(key.passphrase_file)) return std::move(*given);
      if (!can_prompt()) {
        throw Error(Errc::kPassphrase,
                    "the key is encrypted, and there is no terminal to ask for its passphrase",
                    ways_to_give_passphrase());
      }
      SecretBytes typed = ask_passphrase(
          (tries == 1 ? "Passphrase for " : "Wrong passphrase. Try again for ") + found.source);
      was_typed = true;
      return typed;
    };
    try {
      return with_source(found.source, [&] { return SecretKey::parse(found.text, passphrase); });
    } catch (const Error& error) {
      if (error.code() != Errc::kPassphrase || !was_typed || tries == kTries) throw;
    }
  }
}

}  // namespace

SecretKeyText find_key(const KeyArguments& key) {
  pin_of(key);  // A usage error comes first.
  return find_secret_key(key.path);
}

PublicKey one_public_key(const SecretKeyText& found, const KeyArguments& key) {
  const std::optional<Fingerprint> pinned = pin_of(key);
  return with_source(found.source, [&] {
    const std::vector<PublicKey> keys = PublicKey::parse(found.text);
    if (keys.size() != 1)
      throw Error(Errc::kUsage, "holds " + counted(keys.size(), "key"), "give a file with only one");
    require_pinned(pinned, keys[0].fingerprint());
    keys[0].check();
    return keys[0];
  });
}

bool holds_only_public_keys(const SecretKeyText& found) {
  const KeyScan scan = scan_for_keys(found.text);
  return !scan.secret && (scan.public_block || ssh::starts_with_public_line(found.text));
}

SecretKey open_secret_key(const SecretKeyText& found, const KeyArguments& key,
                          const std::function<void(const Scheme&)>& admit,
                          const std::function<void()>& before_prompt) {
  const std::optional<Fingerprint> pinned = pin_of(key);
  const BlockSummary summary = with_source(found.source, [&] { return inspect_secret_key(found.text); });
  warn_if_exposed(found.source);
  if (!summary.encrypted) warn_if_passphrase_given(key, found.source);
  with_source(found.source, [&] {
    // Parsing confirms the stored fingerprint and scheme.
    require_pinned(pinned, summary.fingerprint);
    admit(scheme_in_file(summary.scheme));
  });
  console::detail("secret key from " + found.source);
  if (summary.encrypted && before_prompt && !is_passphrase_given(key.passphrase_file)) before_prompt();
  return unlock(found, key);
}

void warn_if_insecure(const Scheme& scheme) {
  if (is_insecure(scheme.status))
    console::warning(std::string(scheme.name) + " is " + describe_status(scheme));
}

void warn_if_exposed(const std::string& path) {
  if (is_exposed(path))
    console::urgent_warning(path + ": others can read this secret key; " +
                            std::string(how_to_make_private()));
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

void warn_if_passphrase_given(const KeyArguments& key, const std::string& source) {
  if (key.passphrase_file.empty()) return;
  read_passphrase_file(key.passphrase_file);  // A file that cannot be read is still an error.
  console::warning(source + ": not encrypted, so --passphrase-file was not needed");
}

SecretKey load_signing_key(const KeyArguments& key, const CommonArguments& common) {
  return open_secret_key(find_key(key), key, [&](const Scheme& scheme) { admit_scheme(scheme, common); });
}

std::string describe_key(const Fingerprint& fingerprint, std::string_view scheme) {
  return to_hex(fingerprint) + " (" + std::string(scheme) + ")";
}

}  // namespace pqsig::app
