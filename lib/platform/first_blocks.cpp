#include "platform/first_blocks.h"

#ifdef __linux__
#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <memory>

namespace pqsig::platform {

FirstBlocks::FirstBlocks() noexcept {
  size_t mapped = 2 * kBytes;  // A huge page starts at a multiple of its size.
  void* region = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (region == MAP_FAILED) return;
  start_ = static_cast<std::byte*>(std::align(kBytes, kBytes, region, mapped));
  madvise(start_, kBytes, MADV_HUGEPAGE);  // Only speed depends on it.
}

void* FirstBlocks::take(size_t size, size_t alignment) noexcept {
  if (start_ == nullptr || size >= kBytes || alignment >= kBytes) return nullptr;
  size_t used = used_.load(std::memory_order_relaxed);
  size_t offset = 0;
  do {
    offset = (used + sizeof size + alignment - 1) & ~(alignment - 1);  // Its size stands before each block.
    if (offset + size >= kBytes) return nullptr;
  } while (!used_.compare_exchange_weak(used, offset + size, std::memory_order_relaxed));
  std::memcpy(start_ + offset - sizeof size, &size, sizeof size);
  return start_ + offset;
}

bool FirstBlocks::holds(const void* block) const noexcept {
  return start_ != nullptr &&
         reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(start_) < kBytes;
}

size_t FirstBlocks::size_of(const void* block) noexcept {
  size_t size = 0;
  std::memcpy(&size, static_cast<const std::byte*>(block) - sizeof size, sizeof size);
  return size;
}

}  // namespace pqsig::platform
#endif
