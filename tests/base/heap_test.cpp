#include "platform/heap.h"

#ifdef __linux__
#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/parallel.h"
#include "support/catch.h"

namespace pqsig::test {

TEST_CASE("a large block is used again, but never for more than it holds", "[base]") {
  void* const block = platform::allocate(100'000);
  platform::release(block);
  void* const larger = platform::allocate(140'000);
  void* const alike = platform::allocate(70'000);
  CHECK(larger != block);
  CHECK(alike == block);
  platform::release(larger);
  platform::release(alike);
}

TEST_CASE("blocks of every size are aligned, and stay apart between threads", "[base][threads]") {
  std::vector<size_t> sizes;
  for (size_t power = 1; power <= size_t{8} << 20; power *= 2)
    sizes.insert(sizes.end(), {power - 1, power, power + 1});
  constexpr unsigned kThreads = 4;
  std::vector<size_t> damaged(kThreads);
  parallel_for(kThreads, kThreads, [&](size_t thread) {
    const auto mark = static_cast<uint8_t>(thread + 1);
    const size_t alignment = size_t{16} << thread;
    for (const size_t size : sizes) {
      auto* const block = static_cast<uint8_t*>(platform::allocate(size, alignment));
      damaged[thread] += reinterpret_cast<uintptr_t>(block) % alignment;
      std::fill_n(block, size, mark);
      damaged[thread] += size - static_cast<size_t>(std::count(block, block + size, mark));
      platform::release(block);
    }
  });
  CHECK(damaged == std::vector<size_t>(kThreads));
}

}  // namespace pqsig::test
#endif
