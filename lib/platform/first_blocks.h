// A short run spends a quarter of its time faulting its heap in, 4 KiB at a time. So its first blocks are cut
// from one region, which the system may supply as a single huge page. Linux only.
#pragma once

#include <atomic>
#include <cstddef>

namespace pqsig::platform {

// Blocks are never given back: once the region is used up, it yields no more. Threads may share one.
class FirstBlocks {
 public:
  static constexpr size_t kBytes = size_t{2} << 20;

  // The region stays mapped until the process ends. Without memory for it, it is empty.
  FirstBlocks() noexcept;

  // Null if the block does not fit. The alignment is a power of two.
  void* take(size_t size, size_t alignment) noexcept;

  bool holds(const void* block) const noexcept;
  // The size that was asked for, of a block that the region holds.
  static size_t size_of(const void* block) noexcept;

 private:
  std::byte* start_ = nullptr;
  std::atomic<size_t> used_{0};
};

}  // namespace pqsig::platform
