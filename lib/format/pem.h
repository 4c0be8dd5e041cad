// The armor of other tools, read with the tolerance of pqsig's own.
#pragma once

#include <string>
#include <vector>

#include "format/armor.h"

namespace pqsig::pem {

struct Blocks {
  std::vector<SecretBytes> bodies;
  bool has_other_text = false;
};

// Every block whose BEGIN line has this title. `kind` chooses the error for damage.
Blocks read(std::string_view text, std::string_view title, Label kind);

// For public data only.
std::string write(std::string_view title, ByteView body, size_t columns);
std::string to_base64(ByteView bytes);

}  // namespace pqsig::pem
