#include "kernels/convolution.h"

#include <algorithm>

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("the convolution kernel matches the definition", "[kernels][kat]") {
  for_each_backend([] {
    SeededRandom random(1);
    for (const size_t n : {64, 96, 128}) {
      for (const int shift : {0, 16}) {
        for (const bool extreme : {false, true}) {
          CAPTURE(n, shift, extreme);
          const auto draw = [&] { return static_cast<int16_t>(extreme ? 0x8000 : random.next()); };
          std::vector<int16_t> a(n), b(n), mirrored(2 * n);
          std::vector<int32_t> sum(n), expected(n);
          std::generate(a.begin(), a.end(), draw);
          std::generate(b.begin(), b.end(), draw);
          for (size_t t = 0; t < 2 * n; ++t) mirrored[t] = a[(2 * n - t) % n];
          for (size_t i = 0; i < n; ++i) {
            int64_t total = sum[i] = static_cast<int32_t>(random.next());
            for (size_t j = 0; j < n; ++j) total += int64_t{a[j]} * b[(n + i - j) % n] * (1 << shift);
            expected[i] = static_cast<int32_t>(total);
          }
          kernels::convolution().add(sum.data(), mirrored.data(), b.data(), n, shift);
          CHECK(sum == expected);
        }
      }
    }
  });
}

}  // namespace pqsig::test
