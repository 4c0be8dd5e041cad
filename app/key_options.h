// Loading keys, with the checks and warnings that several commands share.
#pragma once

#include "command.h"
#include "pqsig/keys.h"

namespace pqsig::app {

// Throws for a weak or broken scheme without --allow-insecure, and with it warns.
void admit_scheme(const Scheme& scheme, const CommonArguments& common);
void warn_if_insecure(const Scheme& scheme);

void warn_if_exposed(const std::string& path);

Fingerprint fingerprint_argument(const std::string& hex);

// Runs `open`, which opens the key in `source` with the PassphraseSource that it is given: --passphrase-file,
// else PQSIG_PASSPHRASE, else a prompt. A passphrase that is mistyped at the prompt gets more tries.
void with_passphrase(const KeyArguments& key, const std::string& source,
                     const std::function<void(const PassphraseSource&)>& open);
// For a key that is not encrypted.
void warn_if_passphrase_given(const KeyArguments& key, const std::string& source);

// What can be refused is refused before any prompt. The second also refuses an insecure scheme, and lets its
// caller refuse more.
SecretKey load_secret_key(const KeyArguments& key);
SecretKey load_signing_key(const KeyArguments& key, const CommonArguments& common,
                           const std::function<void()>& before_prompt = {});

// "FINGERPRINT (SCHEME)".
std::string describe_key(const Fingerprint& fingerprint, std::string_view scheme);

}  // namespace pqsig::app
