// Options and messages that several commands share.
#pragma once

#include "command.h"
#include "pqsig/keys.h"

namespace pqsig::app {

inline constexpr Option kKeyOption{'k', "key", "FILE",
                                   "Secret key (default: PQSIG_SECRET_KEY, then the default key)"};
inline constexpr Option kPassphraseOption{0, "passphrase-file", "FILE",
                                          "Read the passphrase from the first line of FILE"};
inline constexpr Option kExcludeOption{0, "exclude", "GLOB",
                                       "Leave out matching paths of a directory; repeats", true};

// Throws unless at most one of these options and `paths` reads standard input.
void require_one_stdin(const Arguments& arguments, const std::vector<const char*>& options,
                       std::vector<std::string> paths = {});

// Throws for a weak or broken scheme without --allow-insecure, and with it warns.
void admit_scheme(const Arguments& arguments, const Scheme& scheme);
void warn_if_insecure(const Scheme& scheme);

void warn_if_exposed(const std::string& path);

Fingerprint fingerprint_argument(const std::string& hex);

// For the key in `source`: --passphrase-file, else PQSIG_PASSPHRASE, else a prompt.
PassphraseSource passphrase_for(const Arguments& arguments, const std::string& source);
void warn_if_passphrase_unused(const Arguments& arguments, const std::string& source, bool encrypted);

enum class KeyUse { kSigning, kReading };

// Honours -k, --passphrase-file and --fingerprint. What can be refused is refused before any prompt.
SecretKey load_secret_key(const Arguments& arguments, KeyUse use);

// "FINGERPRINT (SCHEME)".
std::string describe_key(const Fingerprint& fingerprint, std::string_view scheme);

}  // namespace pqsig::app
