#include "files/lane_memory.h"

#include <mutex>

namespace pqsig {
namespace {

std::mutex lending;
uint32_t lent_leaves = 0;

}  // namespace

LaneMemory::LaneMemory(size_t leaves, size_t wanted) {
  // Never freed: malloc would keep a freed block for each thread that had one.
  static auto* const block = new LeafBuffer[kLeaves];
  runs_.reserve(wanted);
  const std::lock_guard<std::mutex> lock(lending);
  for (size_t first = 0; first + leaves <= kLeaves && runs_.size() < wanted; first += leaves) {
    const uint32_t run = ((uint32_t{1} << leaves) - 1) << first;
    if ((lent_leaves & run) != 0) continue;
    borrowed_ |= run;
    runs_.emplace_back(reinterpret_cast<uint8_t*>(block + first), leaves * sizeof(LeafBuffer));
  }
  lent_leaves |= borrowed_;
}

LaneMemory::~LaneMemory() {
  const std::lock_guard<std::mutex> lock(lending);
  lent_leaves &= ~borrowed_;
}

}  // namespace pqsig
