// Where the command finds keys: options, then variables, then the user's configuration.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "files/configuration.h"
#include "pqsig/error.h"
#include "pqsig/trust.h"
#include "pqsig/trust_store.h"

namespace pqsig::app {

// One that is set but empty is an error with this code.
std::optional<std::string_view> filled_variable(const char* name, Errc code);

// $XDG_CONFIG_HOME/pqsig or ~/.config/pqsig. Throws Errc::kNoKey, with this hint, if neither is known.
std::string config_folder(const std::string& hint);

// CONFIG/default.key. The first is empty if there is no CONFIG, and the second throws unless the file exists.
std::optional<std::string> find_default_secret_key();
std::string default_secret_key_path();

struct SecretKeyText {
  std::string source;  // The file or variable, for messages.
  SecretBytes text;
};

// From `path` if it is given, else PQSIG_SECRET_KEY, else the default key.
SecretKeyText find_secret_key(const std::string& path);

// The store in CONFIG. Throws if CONFIG is not known.
TrustStore trust_store();

// From `paths` or `labels`, else PQSIG_PUBLIC_KEY, else the store's only holder, with the default
// revocations.
TrustedKeys find_trusted_keys(const std::vector<std::string>& paths,
                              const std::vector<std::string>& labels = {},
                              const std::vector<Fingerprint>& pinned = {});

// Revokes what CONFIG/revoked lists, if it exists.
void apply_default_revocations(TrustedKeys& keys);

// Calls `visit` for each path, and for each *.pub in one that is a folder. What that throws goes to `fail`,
// so that one bad file does not stop the others.
void for_each_key_file(const std::vector<std::string>& paths,
                       const std::function<void(const std::string&)>& visit,
                       const std::function<void(const std::string&, const Error&)>& fail);

// Throws Errc::kUsage if two of these inputs would read standard input, or any one pipe: the second would
// find it empty.
void require_one_stdin(const std::vector<std::vector<std::string>>& lists);

}  // namespace pqsig::app
