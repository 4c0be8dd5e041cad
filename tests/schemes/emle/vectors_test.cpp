#include "schemes/emle/vectors.h"

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

using namespace detail::emle;

TEST_CASE("eMLE's reduction is exact next to every kind of multiple", "[emle][kat]") {
  SeededRandom random(1);
  for (const int32_t modulus : {5, 557, 823, 1097}) {
    for (size_t round = 0; round < 200; ++round) {
      Vector entries{0, -1, INT32_MIN, INT32_MAX, modulus, -modulus};
      for (size_t i = 6; i < entries.size(); ++i) {
        const int32_t multiple =
            (static_cast<int32_t>(random.next()) >> (1 + round % 22)) / modulus * modulus;
        entries[i] = multiple + static_cast<int32_t>(i % 3) - 1;
      }
      Vector expected = entries;
      for (int32_t& entry : expected) entry = (entry % modulus + modulus) % modulus;
      reduce(entries, entries.size(), modulus);
      REQUIRE(entries == expected);
    }
  }
}

TEST_CASE("eMLE's factors keep all 32 bits of an entry", "[emle][kat]") {
  for (const int32_t entry : {0x7fff, 0x8000, -0x8000, -0x8001, 0x7fff8000, INT32_MAX, INT32_MIN}) {
    Factor factor;
    factor.assign({0, entry}, 64);
    SmallVector other{};
    other[63] = -3;
    Vector sum{};
    factor.add_product(sum, other);
    CHECK(sum == Vector{static_cast<int32_t>(int64_t{entry} * -3)});
  }
}

}  // namespace pqsig::test
