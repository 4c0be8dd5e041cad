#include "c/scarce_memory.h"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace pqsig::test {
namespace {

ScarceMemory* active = nullptr;

}  // namespace

ScarceMemory::ScarceMemory(size_t allocations, Afterwards afterwards)
    : allowed_(allocations), afterwards_(afterwards) {
  active = this;
}

ScarceMemory::~ScarceMemory() { active = nullptr; }

bool ScarceMemory::grant() {
  const size_t number = requested_++;
  return number < allowed_ || (number > allowed_ && afterwards_ == kRecovers);
}

}  // namespace pqsig::test

void* operator new(size_t size) {
  using pqsig::test::active;
  void* memory = active == nullptr || active->grant() ? std::malloc(std::max<size_t>(size, 1)) : nullptr;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// Whoever asks in this way can do without, as std::stable_sort does.
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(std::max<size_t>(size, 1));
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }
