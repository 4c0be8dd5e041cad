// Telling what a file that was dropped on the page is. Nothing here is verified: it only decides which
// argument of a check the file becomes.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "pqsig/bytes.h"

namespace pqsig::wasm {

struct Inspection {
  // Or "signature", "keys", "policy", "policy-signature" or "secret-key".
  std::string_view kind = "download";
  // It is sound and holds nothing else, unlike a script that carries a key.
  bool is_bare = false;
  std::string problem = {};                    // Why it cannot be read as its kind.
  std::vector<std::string> fingerprints = {};  // Of each key, or of the policy.
  // What a signature claims to cover: files by name, and the files of each directory.
  std::set<std::string> files = {};
  std::map<std::string, std::set<std::string>> folders = {};
};

// Whether a file that starts so may be more than a download. Only such a file is read into memory.
bool needs_inspection(std::string_view name, ByteView start, uint64_t size);

Inspection inspect(std::string_view name, ByteView file);

}  // namespace pqsig::wasm
