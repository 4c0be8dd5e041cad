#pragma once

#include <vector>

#include "pqsig/keys.h"

namespace pqsig {

// One fingerprint a line, with blank lines and # comments. Throws Errc::kMalformedList for any other line.
std::vector<Fingerprint> parse_revocation_list(ByteView file);

}  // namespace pqsig
