#include "math/bit_string.h"

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("bit strings are written and read low bit first", "[math][kat]") {
  SeededRandom random(1);
  for (size_t size = 0; size < 40; ++size) {
    Bytes written(size, 0xff);
    Bytes expected(size);
    BitWriter writer(written);
    std::vector<std::array<uint64_t, 3>> fields;
    size_t position = 0;
    for (size_t width = random.below(33); width <= 8 * size - position; width = random.below(33)) {
      const uint64_t value = random.next();
      writer.put(value, width);
      fields.push_back({position, width, value % (uint64_t{1} << width)});
      for (size_t i = 0; i < width; ++i, ++position)
        expected[position / 8] |= (value >> i & 1) << position % 8;
    }
    CHECK(writer.bits_left() == 8 * size - position);
    CHECK_THROWS_AS(writer.put(0, writer.bits_left() + 1), std::out_of_range);
    writer.finish();
    CHECK(written == expected);
    for (const auto& [start, width, value] : fields)
      CHECK(low_bits(peek_bits(written, start), width) == value);
  }
}

TEST_CASE("bits past the end of a string read as zero", "[math]") {
  const Bytes ones(9, 0xff);
  CHECK(peek_bits(ones, 7) == (uint64_t{1} << 57) - 1);
  CHECK(peek_bits(ones, 69) == 7);
  CHECK(peek_bits(ones, 72) == 0);
  CHECK(peek_bits(ones, 1000) == 0);
}

}  // namespace pqsig::test
