// One pass over content that arrives in pieces, for every hash that is needed.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "math/digest.h"
#include "pqsig/hashing.h"

namespace pqsig {

size_t digest_bytes(Hash hash);
bool is_tree(Hash hash);

// A set of hashes. Their digests are stored joined, in the order of the enum.
class HashSet {
 public:
  static constexpr std::array kAll{Hash::kSha256, Hash::kSha512, Hash::kSha256Tree, Hash::kSha512Tree};

  void add(Hash hash) { members_.set(static_cast<size_t>(hash)); }
  void add(const HashSet& other) { members_ |= other.members_; }
  bool has(Hash hash) const { return members_.test(static_cast<size_t>(hash)); }
  bool empty() const { return members_.none(); }
  bool covers(const HashSet& other) const { return (other.members_ & ~members_).none(); }
  // Throws std::logic_error if the hash is not in the set.
  ByteView pick(ByteView joined, Hash hash) const;

 private:
  std::bitset<kAll.size()> members_;
};

class Hasher {
 public:
  static constexpr size_t kLeafBytes = size_t{1} << 20;

  explicit Hasher(const HashSet& hashes);

  void update(ByteView piece);
  // The joined digests.
  Bytes finish();

  bool has_trees() const { return !trees_.empty(); }
  // How many leaves this processor hashes at once, in the lanes of its vectors. Fewer take longer for each.
  size_t leaves_at_once() const;
  // update() in two steps, for runs of whole leaves and for the last run. Threads may take the first step
  // side by side. It gives the leaves' joined digests for each tree.
  std::vector<Bytes> hash_leaves(ByteView run) const;
  void add_leaves(ByteView run, const std::vector<Bytes>& digests);

 private:
  void close_leaf();

  std::vector<Digest> plain_;
  std::vector<Digest::Algorithm> trees_;
  std::vector<Digest> roots_;   // One for each tree.
  std::vector<Digest> leaves_;  // The same, while a leaf is open.
  size_t leaf_bytes_ = 0;
};

}  // namespace pqsig
