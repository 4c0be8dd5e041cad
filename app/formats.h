#pragma once

#include <string>

#include "pqsig/error.h"
#include "pqsig/signature_format.h"
#include "words.h"

namespace pqsig::app {

// The value of --format, which is empty if it was not given.
inline SignatureFormat format_argument(const std::string& name,
                                       const std::string& choices = "pqsig, ssh or ssh-10.5") {
  if (name.empty()) return SignatureFormat::kPqsig;
  if (const std::optional<SignatureFormat> format = parse_signature_format(name)) return *format;
  throw Error(Errc::kUsage, "unknown format " + in_quotes(name), "choose " + choices);
}

}  // namespace pqsig::app
