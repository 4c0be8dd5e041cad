// A secret file and the public one that belongs to it.
#pragma once

#include <string>

#include "io/staged_file.h"

namespace pqsig {

enum class IfExists { kRefuse, kReplace };

class FilePair {
 public:
  // Throws if the folder is missing, and Errc::kExists for a name that may not be replaced.
  FilePair(const std::string& base, const char* secret_suffix, const char* public_suffix, IfExists if_exists);

  // Flushes both before installing either. A failure leaves the old files, and at no moment does a public
  // file stand beside another key.
  void write(ByteView secret, ByteView public_part) const;

 private:
  void create(StagedFile& secret, StagedFile& public_part) const;
  void replace(StagedFile& secret, StagedFile& public_part) const;

  std::string secret_path_;
  std::string public_path_;
  IfExists if_exists_;
};

}  // namespace pqsig
