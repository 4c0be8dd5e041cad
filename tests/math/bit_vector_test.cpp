#include "math/bit_vector.h"

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("bit ranges add at any offset", "[math][kat]") {
  SeededRandom random(1);
  for (size_t trial = 0; trial < 500; ++trial) {
    const size_t unit = trial % 2 == 0 ? 1 : 8;
    const size_t from = unit * random.below(20);
    const size_t to = unit * random.below(20);
    const size_t count = unit * random.below(20);
    const Bytes source = random.bytes((from + count + 7) / 8);
    Bytes target = random.bytes((to + count + 7) / 8);
    Bytes expected = target;
    for (size_t i = 0; i < count; ++i) {
      if (bit_at(source, from + i) != 0) expected = with_bit_flipped(expected, to + i);
    }
    xor_bits(target, to, source, from, count);
    CHECK(target == expected);
  }
}

TEST_CASE("slicing transposes bit strings and unslicing undoes it", "[math][kat]") {
  SeededRandom random(2);
  for (const size_t lanes : {1, 9, 32}) {
    for (const size_t bytes : {1, 15, 16, 17, 78}) {
      CAPTURE(lanes, bytes);
      std::vector<Bytes> strings(lanes);
      std::vector<kernels::Slice> expected(8 * bytes);
      for (size_t lane = 0; lane < lanes; ++lane) {
        strings[lane] = random.bytes(bytes);
        for (size_t j = 0; j < 8 * bytes; ++j) expected[j] |= bit_at(strings[lane], j) << lane;
      }
      std::vector<kernels::Slice> slices(8 * bytes);
      slice_bits(std::vector<MutableBytes>(strings.begin(), strings.end()), slices);
      CHECK(slices == expected);
      std::vector<Bytes> restored(lanes, Bytes(bytes));
      unslice_bits(slices, std::vector<MutableBytes>(restored.begin(), restored.end()));
      CHECK(restored == strings);
    }
  }
}

}  // namespace pqsig::test
