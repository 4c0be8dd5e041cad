// Writes that a failure or a kill cannot leave half done.
#pragma once

#include <string>

#include "io/file.h"

namespace pqsig {

enum class Access { kPublic, kOwnerOnly };
enum class IfExists { kRefuse, kReplace };

// Content that is flushed to a temporary file beside its target, and removed again unless installed.
class StagedFile {
 public:
  StagedFile(std::string target, ByteView content, Access access);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void install_replacing();
  // Throws Errc::kExists if the name is taken.
  void install_new();

 private:
  void flush_folder() const;

  std::string target_;
  std::string temporary_;
};

// An advisory lock on a folder, for the time between reading one of its files and replacing it.
File lock_folder(const std::string& folder);

// A secret file and the public one that belongs to it.
class FilePair {
 public:
  // Throws Errc::kExists if either name is taken, unless forced.
  FilePair(const std::string& base, const char* secret_suffix, const char* public_suffix, IfExists if_exists);

  // Flushes both before installing either. At no moment does a public file stand beside another key.
  void write(ByteView secret, ByteView public_part) const;

 private:
  std::string secret_path_;
  std::string public_path_;
  bool force_;
};

}  // namespace pqsig
