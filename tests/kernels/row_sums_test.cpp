#include "kernels/row_sums.h"

#include <algorithm>
#include <bitset>

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using kernels::StripRow;

std::vector<StripRow> random_rows(SeededRandom& random, size_t count) {
  std::vector<StripRow> rows(count);
  for (StripRow& row : rows) std::generate(row.words.begin(), row.words.end(), [&] { return random.next(); });
  return rows;
}

void add_row(StripRow& sum, const StripRow& row) {
  for (size_t i = 0; i < sum.words.size(); ++i) sum.words[i] ^= row.words[i];
}

}  // namespace

TEST_CASE("the Four Russians kernel adds the selected rows", "[kernels][kat]") {
  for_each_backend([] {
    SeededRandom random(1);
    std::vector<uint64_t> selectors{0, 1, uint64_t{1} << 63, ~uint64_t{0}};
    while (selectors.size() < 100) selectors.push_back(random.next());
    const std::vector<StripRow> sources = random_rows(random, 64);
    std::vector<StripRow> table = random_rows(random, kernels::kSumTableRows);
    std::vector<StripRow> rows = random_rows(random, selectors.size());
    std::vector<StripRow> expected = rows;
    kernels::row_sums().add_selected(rows.data(), selectors.data(), rows.size(), sources.data(),
                                     table.data());
    for (size_t i = 0; i < rows.size(); ++i) {
      for (size_t j = 0; j < 64; ++j) {
        if ((selectors[i] >> j & 1) != 0) add_row(expected[i], sources[j]);
      }
      CHECK(rows[i].words == expected[i].words);
    }
  });
}

TEST_CASE("the row-list kernel adds the listed rows and counts ones", "[kernels][kat]") {
  for_each_backend([] {
    SeededRandom random(2);
    for (const size_t width : {2, 4}) {
      for (const std::vector<uint16_t>& list : {std::vector<uint16_t>{}, {0}, {29, 3, 17, 3, 8}}) {
        const std::vector<StripRow> matrix = random_rows(random, 30 * width);
        std::vector<StripRow> sum = random_rows(random, width);
        std::vector<StripRow> expected = sum;
        const size_t weight =
            kernels::row_sums().add_listed(sum.data(), matrix.data(), width, list.data(), list.size());
        size_t ones = 0;
        for (size_t strip = 0; strip < width; ++strip) {
          for (const size_t row : list) add_row(expected[strip], matrix[row * width + strip]);
          for (const uint64_t word : expected[strip].words) ones += std::bitset<64>(word).count();
          CHECK(sum[strip].words == expected[strip].words);
        }
        CHECK(weight == ones);
      }
    }
  });
}

}  // namespace pqsig::test
