#include "kernels/sha256.h"

#include "base/buffer.h"
#include "math/digest.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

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
