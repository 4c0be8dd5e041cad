#include "platform/heap.h"

#ifdef __linux__
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "platform/first_blocks.h"

namespace pqsig::platform {
namespace {

constexpr size_t kMostSmallBytes = size_t{31} << 10;  // Up to here, malloc reuses blocks itself.
constexpr size_t kSizeClasses = 7;
constexpr size_t kMostSpareBytes = size_t{16} << 20;
constexpr size_t kSpareAlignment = 64;

constexpr size_t bytes_of(size_t size_class) { return size_t{64} << 10 << size_class; }
constexpr size_t kLargestBytes = bytes_of(kSizeClasses - 1);

size_t class_for(size_t size) {
  size_t size_class = 0;
  while (bytes_of(size_class) < size) ++size_class;
  return size_class;
}

FirstBlocks& first_blocks() {
  static FirstBlocks blocks;
  return blocks;
}

size_t usable_size(void* block) {
  return first_blocks().holds(block) ? FirstBlocks::size_of(block) : malloc_usable_size(block);
}

void* fresh_block(size_t size, size_t alignment) {
  size = std::max<size_t>(size, 1);
  if (void* const block = first_blocks().take(size, alignment)) return block;
  if (alignment <= alignof(std::max_align_t)) return std::malloc(size);
  void* block = nullptr;
  return posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
}

// The lists stand outside the blocks, since a leak checker cannot follow a link that lies among the first
// blocks.
class SpareBlocks {
 public:
  void* take(size_t size_class) {
    const std::lock_guard<std::mutex> lock(mutex_);
    Stack& stack = stacks_[size_class];
    if (stack.count == 0) return nullptr;
    bytes_ -= bytes_of(size_class);
    return stack.blocks[--stack.count];
  }

  bool keep(size_t size_class, void* block) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (bytes_ + bytes_of(size_class) > kMostSpareBytes) return false;
    Stack& stack = stacks_[size_class];
    stack.blocks[stack.count++] = block;
    bytes_ += bytes_of(size_class);
    return true;
  }

 private:
  struct Stack {
    size_t count = 0;
    std::array<void*, kMostSpareBytes / bytes_of(0)> blocks{};
  };

  std::mutex mutex_;
  std::array<Stack, kSizeClasses> stacks_{};
  size_t bytes_ = 0;
};

SpareBlocks spare;  // Initialised as a constant, so other files' initialisers may use it.

}  // namespace

void* allocate(size_t size, size_t alignment) noexcept {
  if (size <= kMostSmallBytes || size > kLargestBytes || alignment > kSpareAlignment)
    return fresh_block(size, alignment);
  const size_t size_class = class_for(size);
  void* const block = spare.take(size_class);
  return block != nullptr ? block : fresh_block(bytes_of(size_class), kSpareAlignment);
}

void release(void* block) noexcept {
  if (block == nullptr) return;
  const size_t size = usable_size(block);
  // malloc may have rounded up, so this is the largest class that the block can serve.
  if (size >= bytes_of(0) && size <= kLargestBytes && spare.keep(class_for(size + 1) - 1, block)) return;
  if (!first_blocks().holds(block)) std::free(block);
}

void* reallocate(void* block, size_t size) noexcept {
  void* const moved = allocate(size);
  if (moved == nullptr || block == nullptr) return moved;
  std::memcpy(moved, block, std::min(size, usable_size(block)));
  release(block);
  return moved;
}

}  // namespace pqsig::platform
#endif
