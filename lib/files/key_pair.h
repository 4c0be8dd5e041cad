// The names of a secret key's file and its public one.
#pragma once

#include <string>

#include "os/writing.h"

namespace pqsig {

class KeyPairFiles {
 public:
  // Throws if the folder is missing, and Errc::kExists for a name that may not be replaced.
  KeyPairFiles(const std::string& base, const char* secret_suffix, const char* public_suffix,
               IfExists if_exists);

  // Throws Errc::kLimit for a file that would be too large to read.
  void write(ByteView secret, ByteView public_part) const;

 private:
  std::string secret_path_;
  std::string public_path_;
  IfExists if_exists_;
};

}  // namespace pqsig
