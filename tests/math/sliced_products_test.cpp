#include "math/sliced_products.h"

#include "math/bit_vector.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("bit-sliced products equal sums of columns", "[math][kat]") {
  constexpr size_t kColumns = 5 * SlicedProducts::kColumnsAtOnce;
  SeededRandom random(1);
  for (const size_t count : {1, 31, 32, 33, 219, 256}) {
    for (const size_t height : {1, 16, 39, 80}) {
      CAPTURE(count, height);
      std::vector<Bytes> matrix(kColumns);
      for (Bytes& column : matrix) column = random.bytes(height);
      std::vector<Bytes> vectors(count);
      std::vector<Bytes> expected(count, Bytes(height));
      for (size_t v = 0; v < count; ++v) {
        vectors[v] = random.bytes(kColumns / 8);
        for (size_t j = 0; j < kColumns; ++j) {
          if (bit_at(vectors[v], j) != 0) xor_into(expected[v], matrix[j]);
        }
      }

      for_each_backend([&] {
        SlicedProducts products(std::vector<MutableBytes>(vectors.begin(), vectors.end()), height);
        const std::vector<ByteView> columns(matrix.begin(), matrix.end());
        for (size_t first = 0; first < kColumns; first += SlicedProducts::kColumnsAtOnce) {
          products.add_columns(first, {&columns[first], SlicedProducts::kColumnsAtOnce});
        }
        std::vector<Bytes> results(count, Bytes(height));
        products.finish(std::vector<MutableBytes>(results.begin(), results.end()));
        CHECK(results == expected);
      });
    }
  }
}

}  // namespace pqsig::test
