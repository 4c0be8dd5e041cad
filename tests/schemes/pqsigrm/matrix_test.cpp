#include "schemes/pqsigrm/matrix.h"

#include <algorithm>

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using namespace detail::pqsigrm;

constexpr size_t kColumns = 2048;

Positions schoolbook_reduce(std::vector<Word>& rows) {
  Positions pivots;
  for (size_t column = 0; column < kColumns; ++column) {
    const auto top = rows.begin() + pivots.size();
    const auto found =
        std::find_if(top, rows.end(), [&](const Word& row) { return bit_at(row, column) != 0; });
    if (found == rows.end()) continue;
    top->swap(*found);
    for (Word& row : rows) {
      if (&row != &*top && bit_at(row, column) != 0) add_to(row, *top);
    }
    pivots.push_back(static_cast<uint16_t>(column));
  }
  return pivots;
}

}  // namespace

TEST_CASE("Four Russians elimination matches the schoolbook method", "[pqsigrm][kat]") {
  SeededRandom random(1);
  for (const size_t count : {1, 64, 65, 200}) {
    // Each sparser matrix has more columns without a pivot and more dependent rows.
    for (const size_t ones : {3000, 20, 1}) {
      CAPTURE(count, ones);
      std::vector<Word> rows(count);
      for (Word& row : rows) {
        for (size_t i = 0; i < ones; ++i) add_bit(row, random.below(kColumns), 1);
      }
      rows[count / 2] = rows[0];
      std::vector<Word> expected = rows;
      const Positions pivots = schoolbook_reduce(expected);
      for_each_backend([&] {
        Matrix matrix(count, kColumns);
        for (size_t i = 0; i < count; ++i) matrix.set_row(i, rows[i]);
        CHECK(matrix.reduce() == pivots);
        size_t equal_rows = 0;
        for (size_t i = 0; i < count; ++i) equal_rows += matrix.row(i) == expected[i] ? 1 : 0;
        CHECK(equal_rows == count);
      });
    }
  }
}

}  // namespace pqsig::test
