// Something to sign or verify, before it is read: a file, a directory, a stream, or just a digest.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "hashing/tree.h"

namespace pqsig {

enum class Purpose { kSigning, kVerifying };

class Input {
 public:
  // Opens the path, without reading it yet. "-" is standard input.
  explicit Input(const std::string& path);
  explicit Input(std::istream& stream) : stream_(&stream) {}
  Input(Hash hash, ByteView digest);

  // Only its path and kind are known until it has been read.
  const Content& content() const { return content_; }

  // Call once. A bare digest gains no other hashes.
  void read(const HashJob& job, const ReadOptions& options, Purpose purpose);

 private:
  Content content_;
  File file_;
  std::optional<FileStatus> status_;
  std::istream* stream_ = nullptr;
};

// Calls task(index, threads) for each path. Many paths run side by side, and a few get all the threads.
void for_each_path(const std::vector<std::string>& paths, unsigned threads,
                   const std::function<void(size_t, unsigned)>& task);

}  // namespace pqsig
