// One pass over a file or stream, for every hash that is needed.
#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <iosfwd>

#include "io/file.h"
#include "pqsig/hashing.h"

namespace pqsig {

// A set of hashes. Their digests are stored joined, in the order of the enum.
class HashSet {
 public:
  static constexpr std::array kAll{Hash::kSha256, Hash::kSha512, Hash::kSha256Tree};

  void add(Hash hash) { members_.set(static_cast<size_t>(hash)); }
  bool has(Hash hash) const { return members_.test(static_cast<size_t>(hash)); }
  bool empty() const { return members_.none(); }
  // Throws std::logic_error if the hash is not in the set.
  ByteView pick(ByteView joined, Hash hash) const;

 private:
  std::bitset<kAll.size()> members_;
};

struct HashJob {
  HashSet hashes;
  unsigned threads;
  Progress* progress;
};

// Both return the joined digests. A regular file that changes meanwhile throws Errc::kChanged.
Bytes hash_file(const File& file, const HashJob& job);
Bytes hash_stream(std::istream& input, const HashJob& job);

Error changed_while_read(const std::string& name);
void require_unchanged(const File& file, const FileStatus& before);

}  // namespace pqsig
