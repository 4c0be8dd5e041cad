// The error for a name that no scheme has.
#pragma once

#include <string_view>

#include "base/strings.h"
#include "pqsig/error.h"
#include "pqsig/scheme.h"

namespace pqsig {

inline Error missing_scheme(std::string_view name) {
  return {Errc::kUnavailableScheme, "this pqsig does not have the scheme " + in_quotes(name),
          "upgrade pqsig; a program with a scheme of its own must register it before it reads the key"};
}

}  // namespace pqsig
