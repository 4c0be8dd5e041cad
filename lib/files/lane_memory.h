// Vector lanes need several leaves of a tree hash in memory for each worker. All the files that the process
// reads at once borrow that from one block, so that memory does not grow with the number of cores.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "content/hasher.h"
#include "pqsig/bytes.h"

namespace pqsig {

// On AMD's Zen 3, reading takes four times as long into a buffer that starts 16 bytes into a page, as a large
// one from malloc does.
constexpr size_t kReadAlignment = 64;

// `new` does not zero it, so a short file touches little.
struct alignas(kReadAlignment) LeafBuffer {
  std::array<uint8_t, Hasher::kLeafBytes> bytes;
};

class LaneMemory {
 public:
  static constexpr size_t kLeaves = 16;

  // Borrows up to `wanted` runs of that many leaves. It never waits, so it may get none.
  LaneMemory(size_t leaves, size_t wanted);
  LaneMemory(const LaneMemory&) = delete;
  LaneMemory& operator=(const LaneMemory&) = delete;
  ~LaneMemory();

  const std::vector<MutableBytes>& runs() const { return runs_; }

 private:
  std::vector<MutableBytes> runs_;
  uint32_t borrowed_ = 0;  // A bit for each leaf.
};

}  // namespace pqsig
