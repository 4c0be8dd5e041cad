#include "kernels/sha2.h"

#include "base/buffer.h"
#include "kernels/sha2_lanes.h"
#include "math/digest.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

// Every length up to three blocks of SHA-512 and a little more: the prefix, the end mark and the length meet
// each boundary of a block.
void check_every_length(const kernels::ParallelSha2& kernel, Digest::Algorithm algorithm) {
  constexpr size_t kLongest = 3 * 128 + 2;
  SeededRandom random(2);
  for (size_t length = 0; length <= kLongest; ++length) {
    CAPTURE(kernel.lanes, length);
    const auto prefix = static_cast<uint8_t>(length * 37);
    std::vector<Bytes> messages(kernel.lanes);  // Each ends with its allocation, for ASan to watch.
    std::vector<const uint8_t*> starts;
    Bytes expected;
    for (Bytes& message : messages) {
      message = random.bytes(length);
      starts.push_back(message.data());
      append(expected, Digest(algorithm).update({&prefix, 1}).update(message).finish());
    }
    Bytes digests(expected.size());
    kernel.hash(prefix, starts.data(), length, digests.data());
    REQUIRE(digests == expected);
  }
}

void hash_in_eight_wide_lanes(uint8_t prefix, const uint8_t* const* messages, size_t length,
                              uint8_t* digests) {
  kernels::sha2::hash_prefixed<uint64_t, 8>(prefix, messages, length, digests);
}

}  // namespace

TEST_CASE("each lane of SHA-2 equals OpenSSL's digest at every length", "[kernels][kat]") {
  for_each_backend([] {
    const kernels::Sha2Kernels* all = kernels::sha2_kernels();
    REQUIRE((all != nullptr) == kernels::avx2_is_active());
    if (all == nullptr) return;
    check_every_length(all->sha256, Digest::kSha256);
    check_every_length(all->sha512, Digest::kSha512);
  });
}

TEST_CASE("the lanes of AVX-512 give SHA-512 on a processor without it", "[kernels]") {
  check_every_length({8, hash_in_eight_wide_lanes}, Digest::kSha512);
}

TEST_CASE("each lane of SHA-256 equals OpenSSL's digest", "[kernels][kat]") {
  for_each_backend([] {
    const kernels::ParallelSha256 hash = kernels::parallel_sha256();
    REQUIRE((hash != nullptr) == kernels::avx2_is_active());
    SeededRandom random(1);
    for (int trial = 0; hash != nullptr && trial < 20; ++trial) {
      kernels::Sha256Messages messages{};
      Bytes expected;
      for (auto& message : messages) {
        for (uint8_t& byte : message) byte = static_cast<uint8_t>(random.next());
        append(expected, Digest(Digest::kSha256).update(message).finish());
      }
      Bytes digests(expected.size());
      hash(messages, digests.data());
      CHECK(digests == expected);
    }
  });
}

}  // namespace pqsig::test
