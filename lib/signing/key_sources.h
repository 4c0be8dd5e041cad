// Where the command finds keys and passphrases: options, then variables, then the user's configuration.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file.h"
#include "pqsig/trust.h"

namespace pqsig {

// $XDG_CONFIG_HOME/pqsig or ~/.config/pqsig. Throws Errc::kNoKey, with this hint, if neither is known.
std::string config_folder(const std::string& hint);

// CONFIG/default.key, which must exist.
std::string default_secret_key_path();

struct SecretKeyText {
  std::string source;  // The file or variable, for messages.
  SecretBytes text;
};

// From `path`, else PQSIG_SECRET_KEY, else the default key.
SecretKeyText find_secret_key(const std::optional<std::string>& path);

// From `paths`, else PQSIG_PUBLIC_KEY, else the default key and CONFIG/trusted. Never empty.
TrustedKeys find_trusted_keys(const std::vector<std::string>& paths);

// One line, without its LF or CRLF. Empty at the end of the file.
std::optional<SecretBytes> read_passphrase_line(const File& file);

// From `path`, else PQSIG_PASSPHRASE. Never an empty passphrase.
std::optional<SecretBytes> find_passphrase(const std::optional<std::string>& path);

// The *.pub files of a folder, sorted.
std::vector<std::string> public_key_files_in(const std::string& folder);

// Throws Errc::kMalformedKey if the key's scheme refuses it. A scheme that is unavailable passes.
void require_well_formed(const PublicKey& key, bool keep_loaded);

// Throws Errc::kUsage if two of these inputs would read standard input, or any one pipe: the second would
// find it empty.
void require_one_stdin(const std::vector<std::string>& inputs);

}  // namespace pqsig
