// Making untrusted text safe to print.
#pragma once

#include <string>
#include <string_view>

namespace pqsig {

// Writes control, bidirectional and invisible characters, and invalid bytes, as backslash escapes.
std::string escape_for_terminal(std::string_view text);

// Escapes only the bytes that are not UTF-8, which JSON cannot carry.
std::string escape_invalid_utf8(std::string_view text);

// Whether a text, such as a command-line argument, holds a secret key, which no message may repeat.
bool spells_secret_key(std::string_view text);
bool spells_public_key(std::string_view text);

}  // namespace pqsig
