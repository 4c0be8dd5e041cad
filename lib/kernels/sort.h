// Constant-time sorting, eight lists at a time, and the replay of its swaps on other data.
//
// Data that move with the keys are bit-sliced: bit l of a Slice belongs to list l of 32. One sort handles
// the eight lists of one byte, so four sorts fill a log that is then replayed for all 32 lists at once.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/backend.h"
#include "kernels/sort_network.h"

namespace pqsig::kernels {

using Slice = uint32_t;
inline constexpr size_t kSortLanes = 8;
inline constexpr size_t kSliceLanes = 32;

// One wire of eight lists.
struct alignas(32) SortRow {
  std::array<int32_t, kSortLanes> lanes;
};

// Every array has network.wires() entries, unless it says otherwise.
struct SortJob {
  const uint32_t* words;  // Eight such arrays, one after another. A key is a word without its low bit.
  SortRow* work;
  size_t group;          // Which byte of each Slice below belongs to these lists.
  const Slice* payload;  // One bit that moves with each key...
  Slice* moved;          // ...to here.
  Slice* swaps;          // Null, or network.comparators() entries that record the sort.
};

enum class Direction { kForward, kBackward };

struct SortKernels {
  // Returns a bit for each list that holds two equal keys.
  unsigned (*sort)(const SortNetwork& network, const SortJob& job);
  // Repeats or undoes the recorded sorts on one Slice a wire, or on eight, aligned like a SortRow.
  void (*replay_bits)(const SortNetwork& network, const Slice* swaps, Direction direction, Slice* wires);
  void (*replay_bytes)(const SortNetwork& network, const Slice* swaps, Direction direction, Slice* wires);
};

extern const SortKernels kSortPortable;
extern const SortKernels kSortAvx2;
extern const SortKernels kSortNeon;

inline const SortKernels& sorting() {
#if defined(__x86_64__)
  if (active_backend() == Backend::kAvx2) return kSortAvx2;
#elif defined(__aarch64__)
  if (active_backend() == Backend::kNeon) return kSortNeon;
#endif
  return kSortPortable;
}

}  // namespace pqsig::kernels
