// Naming what a file holds, when it is not what was wanted. Nothing from the file is quoted.
#pragma once

#include <string>

#include "encoding/armor.h"
#include "encoding/key_scan.h"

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

// Until their callers use scan_for_keys.
inline bool holds_marker_of_public_key(ByteView file) { return scan_for_keys(file).public_block; }
inline bool holds_marker_of_secret_key(ByteView file) { return scan_for_keys(file).secret_block; }
inline bool holds_secret_key(ByteView file) { return scan_for_keys(file).secret; }
inline bool shows_secret_key_digits(std::string_view text) {
  return scan_for_keys(as_bytes(text)).secret_digits;
}
inline bool shows_secret_key_digits(std::string_view text, ByteView start) {
  return shows_key_starting(as_bytes(text), start);
}
inline bool spells_secret_key(std::string_view text) { return scan_for_keys(as_bytes(text)).secret; }
inline bool spells_public_key(std::string_view text) { return scan_for_keys(as_bytes(text)).public_block; }

}  // namespace pqsig
