#include "content/hasher.h"

#include <algorithm>

#include "base/buffer.h"
#include "kernels/sha2.h"

namespace pqsig {
namespace {

struct Description {
  std::string_view name;
  Digest::Algorithm algorithm;
  size_t digest_bytes;
  bool is_tree;
};

constexpr std::array<Description, HashSet::kAll.size()> kHashes{{
    {"sha256", Digest::kSha256, 32, false},
    {"sha512", Digest::kSha512, 64, false},
    {"sha256-tree", Digest::kSha256, 32, true},
    {"sha512-tree", Digest::kSha512, 64, true},
}};

const Description& describe(Hash hash) { return kHashes.at(static_cast<size_t>(hash)); }

constexpr std::array<uint8_t, 1> kLeafPrefix{0};
constexpr std::array<uint8_t, 1> kRootPrefix{1};
constexpr size_t kLeafBytes = Hasher::kLeafBytes;

// Null where OpenSSL is the fastest.
const kernels::ParallelSha2* faster_than_openssl(Digest::Algorithm algorithm) {
  const kernels::Sha2Kernels* all = kernels::sha2_kernels();
  if (all == nullptr) return nullptr;
  if (algorithm == Digest::kSha512) return &all->sha512;
  return kernels::lanes_outrun_openssl() ? &all->sha256 : nullptr;
}

Bytes leaf_digests(Digest::Algorithm algorithm, ByteView run) {
  const kernels::ParallelSha2* kernel = faster_than_openssl(algorithm);
  const size_t size = Digest(algorithm).size();
  Bytes digests;
  // The lanes pay while more than half of them have a whole leaf. The others repeat the last.
  while (kernel != nullptr && run.size() / kLeafBytes > kernel->lanes / 2) {
    const size_t count = std::min(kernel->lanes, run.size() / kLeafBytes);
    std::array<const uint8_t*, kernels::kMostSha2Lanes> leaves{};
    for (size_t lane = 0; lane < kernel->lanes; ++lane)
      leaves.at(lane) = run.data() + kLeafBytes * std::min(lane, count - 1);
    Bytes batch(kernel->lanes * size);
    kernel->hash(kLeafPrefix[0], leaves.data(), kLeafBytes, batch.data());
    append(digests, ByteView(batch).first(count * size));
    run = run.subspan(count * kLeafBytes);
  }
  while (!run.empty()) {
    const ByteView leaf = run.first(std::min(run.size(), kLeafBytes));
    append(digests, Digest(algorithm).update(kLeafPrefix).update(leaf).finish());
    run = run.subspan(leaf.size());
  }
  return digests;
}

}  // namespace

std::string_view to_string(Hash hash) { return describe(hash).name; }
size_t digest_bytes(Hash hash) { return describe(hash).digest_bytes; }
bool is_tree(Hash hash) { return describe(hash).is_tree; }

std::optional<Hash> parse_hash(std::string_view name) {
  for (const Hash hash : HashSet::kAll) {
    if (to_string(hash) == name) return hash;
  }
  return std::nullopt;
}

ByteView HashSet::pick(ByteView joined, Hash hash) const {
  for (const Hash member : kAll) {
    if (!has(member)) continue;
    if (member == hash) return joined.first(digest_bytes(hash));
    joined = joined.subspan(digest_bytes(member));
  }
  throw std::logic_error("a digest was not computed");
}

Hasher::Hasher(const HashSet& hashes) {
  for (const Hash hash : HashSet::kAll) {
    if (!hashes.has(hash)) continue;
    if (is_tree(hash)) {
      roots_.emplace_back(trees_.emplace_back(describe(hash).algorithm)).update(kRootPrefix);
    } else {
      plain_.emplace_back(describe(hash).algorithm);
    }
  }
}

void Hasher::update(ByteView piece) {
  for (Digest& digest : plain_) digest.update(piece);
  while (has_trees() && !piece.empty()) {
    while (leaves_.size() < trees_.size()) leaves_.emplace_back(trees_[leaves_.size()]).update(kLeafPrefix);
    const ByteView part = piece.first(std::min(piece.size(), kLeafBytes - leaf_bytes_));
    for (Digest& leaf : leaves_) leaf.update(part);
    piece = piece.subspan(part.size());
    leaf_bytes_ += part.size();
    if (leaf_bytes_ == kLeafBytes) close_leaf();
  }
}

void Hasher::close_leaf() {
  for (size_t i = 0; i < leaves_.size(); ++i) roots_[i].update(leaves_[i].finish());
  leaves_.clear();
  leaf_bytes_ = 0;
}

size_t Hasher::leaves_at_once() const {
  size_t most = 1;
  for (const Digest::Algorithm tree : trees_) {
    if (const kernels::ParallelSha2* kernel = faster_than_openssl(tree)) most = std::max(most, kernel->lanes);
  }
  return most;
}

std::vector<Bytes> Hasher::hash_leaves(ByteView run) const {
  std::vector<Bytes> digests;
  digests.reserve(trees_.size());
  for (const Digest::Algorithm tree : trees_) digests.push_back(leaf_digests(tree, run));
  return digests;
}

void Hasher::add_leaves(ByteView run, const std::vector<Bytes>& digests) {
  for (Digest& digest : plain_) digest.update(run);
  for (size_t i = 0; i < digests.size(); ++i) roots_[i].update(digests[i]);
}

Bytes Hasher::finish() {
  close_leaf();
  Bytes joined;
  for (Digest& digest : plain_) append(joined, digest.finish());
  for (Digest& root : roots_) append(joined, root.finish());
  return joined;
}

}  // namespace pqsig
