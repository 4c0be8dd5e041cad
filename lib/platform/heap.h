// The self-contained binary's malloc maps each large block afresh, so every signature would fault its work
// areas in again. These two keep such blocks for reuse, as glibc does by itself. Linux only.
#pragma once

#include <cstddef>

namespace pqsig::platform {

// Null if there is no memory.
void* allocate(size_t size, size_t alignment = alignof(std::max_align_t)) noexcept;

// Takes null, or a block from allocate().
void release(void* block) noexcept;

}  // namespace pqsig::platform
