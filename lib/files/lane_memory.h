// Vector lanes need several leaves of a tree hash in memory for each worker. All the files that the process
// reads at once borrow that from one block, so that memory does not grow with the number of cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pqsig/bytes.h"

namespace pqsig {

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
