// Whether a scheme may be used.
#pragma once

#include <string>

#include "pqsig/scheme.h"

namespace pqsig {

// The scheme's status in plain words, with the attack if there is one.
std::string describe_status(const SchemeInfo& scheme);

// Throws Errc::kInsecureScheme for a weak or broken scheme, unless that is allowed.
void require_permitted(const SchemeInfo& scheme, bool allow_insecure);

// The scheme that a file names, exactly as spelt. Throws Errc::kUnavailableScheme if this build lacks it.
const Scheme& scheme_in_file(std::string_view name);

}  // namespace pqsig
