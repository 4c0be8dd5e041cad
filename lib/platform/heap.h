// The command's heap, which spares it page faults. It starts with FirstBlocks, and goes on with malloc. It
// keeps large blocks for reuse, which the self-contained binary's malloc would map afresh for each signature.
// Linux only.
#pragma once

#include <cstddef>

namespace pqsig::platform {

// Null if there is no memory.
void* allocate(size_t size, size_t alignment = alignof(std::max_align_t)) noexcept;

// Takes null, or a block from allocate().
void release(void* block) noexcept;

// Moves such a block's content to one of another size. Null if there is no memory, and the block then stays.
void* reallocate(void* block, size_t size) noexcept;

}  // namespace pqsig::platform
