// What is signed or verified: a file, a directory, a stream, or just a digest.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "signing/tree.h"

namespace pqsig {

class Content {
 public:
  // Opens the path, without reading it yet. "-" is standard input.
  explicit Content(const std::string& path);
  explicit Content(std::istream& stream) : stream_(&stream) {}
  Content(Hash hash, ByteView digest);
  Content(const Content&) = delete;
  Content& operator=(const Content&) = delete;

  bool is_directory() const { return status_ && S_ISDIR(status_->st_mode); }
  // As typed; empty for anything without one, standard input included.
  const std::string& path() const { return path_; }

  // Call once. `options` must outlive this object. A bare digest gains no other hashes.
  void read(const HashSet& hashes, const ReadOptions& options, unsigned threads);

  bool has(Hash hash) const { return hashes_.has(hash); }
  ByteView digest(Hash hash) const { return hashes_.pick(digests_, hash); }
  const Tree& tree() const { return tree_.value(); }

 private:
  std::string path_;
  File file_;
  std::optional<FileStatus> status_;
  std::istream* stream_ = nullptr;
  HashSet hashes_;
  Bytes digests_;
  std::optional<Tree> tree_;
};

// Calls task(index, threads) for each path. Many paths run side by side, and a few get all the threads.
void for_each_path(const std::vector<std::string>& paths, unsigned threads,
                   const std::function<void(size_t, unsigned)>& task);

}  // namespace pqsig
