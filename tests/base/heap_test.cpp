#include "platform/heap.h"

#ifdef __linux__
#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include "base/parallel.h"
#include "platform/first_blocks.h"
#include "support/catch.h"

namespace pqsig::test {

TEST_CASE("a large block is used again, but never for more than it holds", "[base]") {
  // Another test may have left no room among the spare blocks, so take some of every size.
  std::vector<void*> held;
  for (size_t size = size_t{64} << 10; size <= size_t{4} << 20; size *= 2)
    held.insert(held.end(), {platform::allocate(size), platform::allocate(size)});

  void* const block = platform::allocate(100'000);
  platform::release(block);
  void* const larger = platform::allocate(140'000);
  void* const alike = platform::allocate(70'000);
  CHECK(larger != block);
  CHECK(alike == block);
  platform::release(larger);
  platform::release(alike);
  for (void* const taken : held) platform::release(taken);
}

TEST_CASE("more blocks may be released than are kept spare, and none is handed out twice", "[base]") {
  constexpr size_t kBlockBytes = size_t{64} << 10;
  std::vector<void*> blocks(600);
  for (int round = 0; round < 2; ++round) {
    for (void*& block : blocks) block = platform::allocate(kBlockBytes);
    CHECK(std::set<void*>(blocks.begin(), blocks.end()).size() == blocks.size());
    for (void* const block : blocks) platform::release(block);
  }
}

TEST_CASE("the first blocks lie apart within their region until it is used up", "[base]") {
  constexpr size_t kBytes = platform::FirstBlocks::kBytes;
  platform::FirstBlocks region;
  CHECK(region.take(kBytes, 1) == nullptr);
  CHECK(region.take(SIZE_MAX, 16) == nullptr);
  CHECK_FALSE(region.holds(&region));
  CHECK_FALSE(region.holds(nullptr));

  std::vector<std::pair<uint8_t*, size_t>> blocks;
  for (size_t size = 100'001; size > 0; size /= 10) {
    while (auto* const block = static_cast<uint8_t*>(region.take(size, 64))) {
      std::fill_n(block, size, 0xff);
      blocks.emplace_back(block, size);
    }
  }
  const uint8_t* end = blocks.at(0).first;
  for (const auto& [block, size] : blocks) {
    CHECK(block >= end);
    CHECK(reinterpret_cast<uintptr_t>(block) % 64 == 0);
    CHECK(platform::FirstBlocks::size_of(block) == size);
    end = block + size;
    CHECK(region.holds(end - 1));
  }
  CHECK_FALSE(region.holds(end + 128));
}

TEST_CASE("a block keeps its content as it grows past the first blocks and shrinks again", "[base]") {
  const std::string_view text = "kept";
  auto* block = static_cast<char*>(platform::reallocate(nullptr, text.size()));
  std::copy(text.begin(), text.end(), block);
  for (const size_t size : {100, 50'000, 5'000'000, 4}) {
    block = static_cast<char*>(platform::reallocate(block, size));
    CHECK(std::string_view(block, text.size()) == text);
  }
  platform::release(block);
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
