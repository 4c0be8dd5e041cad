#include "math/aes_sampler.h"

#include <set>

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("the AES sampler reads its keystream in order", "[math][kat]") {
  const Bytes key(32);
  Bytes stream(3000);
  AesCtr(key).fill(stream);
  // AES-256 of a zero block under a zero key.
  CHECK(to_hex(ByteView(stream).first(16)) == "dc95c078a2408989ad48a21492842087");
  AesSampler sampler(key);
  for (size_t i = 0; i < stream.size(); i += 12) {
    REQUIRE(sampler.next32() == load_le<uint32_t>(&stream[i]));
    REQUIRE(sampler.next64() == load_le<uint64_t>(&stream[i + 4]));
  }
}

TEST_CASE("the AES sampler is unbiased and includes both ends", "[math]") {
  AesSampler sampler(SeededRandom(1).bytes(32));
  // Without rejection, half the draws below this bound would be multiples of 3.
  size_t multiples = 0;
  for (size_t i = 0; i < 9000; ++i) multiples += sampler.below(3U << 30) % 3 == 0 ? 1 : 0;
  CHECK((multiples > 2800 && multiples < 3200));

  std::set<int32_t> seen;
  for (size_t i = 0; i < 200; ++i) seen.insert(sampler.between(-2, 2));
  CHECK(seen == std::set<int32_t>{-2, -1, 0, 1, 2});
  CHECK(sampler.below(1) == 0);
}

}  // namespace pqsig::test
