#include "own_heap.h"

#ifdef PQSIG_OWN_HEAP
#include <openssl/crypto.h>

#include <new>

#include "console.h"
#include "platform/heap.h"

namespace pqsig::app {
namespace {

void release(void* block, const char* /*file*/, int /*line*/) { platform::release(block); }

// Like OpenSSL's own, these give no block for a size of zero.
void* allocate(size_t size, const char* /*file*/, int /*line*/) {
  return size == 0 ? nullptr : platform::allocate(size);
}

void* reallocate(void* block, size_t size, const char* /*file*/, int /*line*/) {
  if (size > 0) return platform::reallocate(block, size);
  platform::release(block);
  return nullptr;
}

}  // namespace

void share_heap_with_openssl() {
  if (CRYPTO_set_mem_functions(allocate, reallocate, release) != 1)
    console::detail("OpenSSL keeps its own heap");
}

}  // namespace pqsig::app

// The other forms call these.
void* operator new(size_t size, std::align_val_t alignment) {
  void* const block = pqsig::platform::allocate(size, static_cast<size_t>(alignment));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new(size_t size) { return operator new (size, std::align_val_t{alignof(std::max_align_t)}); }
void operator delete(void* block) noexcept { pqsig::platform::release(block); }
void operator delete(void* block, size_t /*size*/) noexcept { pqsig::platform::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  pqsig::platform::release(block);
}
#else
void pqsig::app::share_heap_with_openssl() {}
#endif
