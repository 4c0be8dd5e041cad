// Every scheme, by name.
#pragma once

#include <string_view>
#include <vector>

#include "pqsig/scheme.h"

namespace pqsig {

// stern-1+ed25519.
const Scheme& default_scheme();

// The default, then every scheme that is not a hybrid. The other hybrids are found by name.
std::vector<const Scheme*> all_schemes();

// Names match in any letter case. Null if there is no such scheme.
const Scheme* find_scheme(std::string_view name);

// As find_scheme, but throws Errc::kUnknownScheme with the nearest name as its hint.
const Scheme& scheme_named(std::string_view name);

// The members of all_schemes() that match a shell pattern, or the one scheme that it names exactly.
// Throws Errc::kUnknownScheme if there are none.
std::vector<const Scheme*> schemes_matching(std::string_view pattern);

}  // namespace pqsig
