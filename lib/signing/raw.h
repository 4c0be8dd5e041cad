// Bare schemes on files that hold the scheme's own bytes, or OpenSSL's PEM for the standard ones.
#pragma once

#include <optional>
#include <string>

#include "pqsig/scheme.h"

namespace pqsig::raw {

// Writes BASE.sk and BASE.pk.
void generate(const Scheme& scheme, const std::string& base, bool force);

Bytes public_key(const Scheme& scheme, const std::string& key_path);

// Verified before it is returned.
Bytes sign(const Scheme& scheme, const std::string& key_path, const std::string& message_path,
           const std::optional<Bytes>& random, unsigned threads);

[[nodiscard]] bool verify(const Scheme& scheme, const std::string& key_path,
                          const std::string& signature_path, const std::string& message_path,
                          unsigned threads);

}  // namespace pqsig::raw
