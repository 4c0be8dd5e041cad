// Naming what a file holds, when it is not what was wanted. Nothing from the file is quoted.
#pragma once

#include <string>

#include "encoding/armor.h"

namespace pqsig {

struct Foreign {
  std::string what;
  std::optional<std::string> hint = {};  // Empty if the usual one for a damaged file will do.
};

// For the formats that are known by their first bytes.
std::optional<Foreign> identify_binary(ByteView file);

// For a file without pqsig blocks.
Foreign identify_foreign(ByteView file);

// From the start of a file: what a download saves when it goes wrong.
std::optional<Foreign> identify_failed_download(ByteView start);

Foreign identify_swapped(BlockType found, BlockType wanted);

}  // namespace pqsig
