#include "schemes/pqsigrm/rice.h"

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using namespace detail::pqsigrm;
using Ones = std::vector<uint16_t>;

std::optional<Bytes> encoded(const Ones& ones, size_t size) {
  Bytes coded(size, 0xff);
  return rice_encode(ones, coded) ? std::optional(coded) : std::nullopt;
}

}  // namespace

TEST_CASE("the Rice code has the documented bits", "[pqsigrm][kat]") {
  // Runs of 0, 1 and 10 become 100, 110 and 00101.
  CHECK((encoded({0, 2, 13}, 3) == Bytes{0b00'011'001, 0b101, 0}));
  CHECK((rice_decode(Bytes{0b00'011'001, 0b101, 0}, 14) == Ones{0, 2, 13}));
  CHECK((rice_decode(Bytes(176), 14) == Ones{}));
}

TEST_CASE("the Rice code refuses what does not fit", "[pqsigrm]") {
  CHECK((encoded({23}, 1) == Bytes{0b1110'0000}));
  CHECK_FALSE(encoded({24}, 1).has_value());
  CHECK_FALSE(encoded({0, 1, 2}, 1).has_value());
  CHECK(rice_decode(Bytes{0b1110'0000}, 24).has_value());
  CHECK_FALSE(rice_decode(Bytes{0b1110'0000}, 23).has_value());
  CHECK_FALSE(rice_decode(Bytes{0b0100'0000}, 1000).has_value());  // One bit short.
  CHECK_FALSE(rice_decode(Bytes{0b1000'0000}, 1000).has_value());  // Two bits short.
}

TEST_CASE("the Rice code round-trips every length of run", "[pqsigrm]") {
  for (uint16_t first = 0; first < 700; ++first) {
    const Ones ones{first, static_cast<uint16_t>(first + 1), 1000};
    REQUIRE((rice_decode(encoded(ones, 40).value(), 1001) == ones));
  }
}

TEST_CASE("the Rice code has one encoding for each word", "[pqsigrm]") {
  SeededRandom random(1);
  size_t decoded = 0;
  for (size_t round = 0; round < 3000; ++round) {
    const size_t size = 1 + random.below(40);
    Bytes coded = round % 2 == 0 ? Bytes(size) : Bytes(size, 0xff);
    for (size_t flips = random.below(1 + round % 100); flips > 0; --flips) {
      coded = with_bit_flipped(coded, random.below(8 * size));
    }
    if (const auto ones = rice_decode(coded, 1100)) {
      ++decoded;
      REQUIRE((encoded(*ones, size) == coded));
    }
  }
  CHECK(decoded > 1000);
}

}  // namespace pqsig::test
