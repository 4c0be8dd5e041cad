#include "schemes/zk/sparse.h"

#include <set>

#include "math/bit_vector.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using namespace detail::zk;

constexpr Params kBinary{{20, 10, 3, 1, 10}, "toy", ZkProtocol::kStern, {0, ""}};
constexpr Params kBytes{{10, 5, 2, 1, 10}, "toy", ZkProtocol::kCve, {0, ""}};

// The 16 bits of Pack for kBinary: nine low bits, then six marks, then one bit of padding.
Bytes packed(std::array<unsigned, 3> lows, std::initializer_list<unsigned> marks) {
  unsigned bits = lows[0] | lows[1] << 3 | lows[2] << 6;
  for (const unsigned mark : marks) bits |= 1U << (9 + mark);
  return {static_cast<uint8_t>(bits), static_cast<uint8_t>(bits >> 8)};
}

bool positions_decode(const Bytes& encoding) {
  Bytes vector(3);
  return unpack_positions(kBinary, encoding, vector);
}

bool values_decode(const Bytes& encoding) {
  Bytes vector(kBytes.n);
  return unpack_values(kBytes, encoding, vector);
}

}  // namespace

TEST_CASE("Pack refuses each broken rule by itself", "[zk]") {
  Bytes vector(3);
  REQUIRE(unpack_positions(kBinary, packed({1, 5, 3}, {0, 1, 4}), vector));
  CHECK(vector == Bytes{0x22, 0x00, 0x08});  // Positions 1, 5 and 19.

  CHECK_FALSE(positions_decode(packed({5, 1, 3}, {0, 1, 4})));     // The same positions, out of order.
  CHECK_FALSE(positions_decode(packed({5, 5, 3}, {0, 1, 4})));     // One position twice.
  CHECK_FALSE(positions_decode(packed({1, 5, 4}, {0, 1, 4})));     // Position n.
  CHECK_FALSE(positions_decode(packed({1, 5, 0}, {0, 1})));        // Too few ones.
  CHECK_FALSE(positions_decode(packed({1, 5, 3}, {0, 1, 4, 5})));  // Too many.
  CHECK_FALSE(positions_decode(packed({1, 5, 3}, {0, 1, 4, 6})));  // One more in the padding.
  CHECK_FALSE(positions_decode(packed({1, 5, 3}, {0, 1, 6})));     // The last one in the padding.
}

TEST_CASE("Pack has exactly one encoding for each vector of weight w", "[zk]") {
  std::set<Bytes> vectors;
  size_t decoded = 0;
  size_t mismatches = 0;
  for (unsigned bits = 0; bits < 1U << 16; ++bits) {
    const Bytes encoding{static_cast<uint8_t>(bits), static_cast<uint8_t>(bits >> 8)};
    Bytes vector(3);
    if (!unpack_positions(kBinary, encoding, vector)) continue;
    Bytes again(2);
    pack_positions(kBinary, vector, again);
    mismatches += again == encoding && has_clear_padding(vector, kBinary.n) ? 0 : 1;
    vectors.insert(vector);
    ++decoded;
  }
  CHECK(mismatches == 0);
  CHECK(decoded == 20 * 19 * 18 / 6);
  CHECK(vectors.size() == decoded);
}

TEST_CASE("CVE's support map refuses each broken rule by itself", "[zk]") {
  Bytes vector(kBytes.n);
  REQUIRE(unpack_values(kBytes, Bytes{0x04, 0x02, 7, 9}, vector));
  CHECK(vector == Bytes{0, 0, 7, 0, 0, 0, 0, 0, 0, 9});

  CHECK_FALSE(values_decode({0x04, 0x00, 7, 9}));  // Too few map bits.
  CHECK_FALSE(values_decode({0x05, 0x02, 7, 9}));  // Too many.
  CHECK_FALSE(values_decode({0x04, 0x06, 7, 9}));  // One more in the padding.
  CHECK_FALSE(values_decode({0x04, 0x04, 7, 9}));  // The last one in the padding.
  CHECK_FALSE(values_decode({0x04, 0x02, 0, 9}));  // A zero value.
  CHECK_FALSE(values_decode({0x04, 0x02, 7, 0}));
}

TEST_CASE("a signer refuses to encode a vector of the wrong weight", "[zk]") {
  Bytes out(4);
  CHECK(error_of([&] { pack_positions(kBinary, Bytes{0x0f, 0, 0}, out); }).code() == Errc::kInternal);
  CHECK(error_of([&] { pack_values(kBytes, Bytes(kBytes.n), out); }).code() == Errc::kInternal);
}

}  // namespace pqsig::test
