#include "kernels/gf2.h"

#include "base/buffer.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("GF(2) stripe products equal sums of columns", "[kernels][kat]") {
  using kernels::kGf2StripeColumns;
  using kernels::kGf2Vectors;
  for_each_backend([] {
    SeededRandom random(1);
    for (const size_t stride : {32, 64, 96, 160}) {
      const auto stripe = copy_of<AlignedVector<uint8_t>>(random.bytes(kGf2StripeColumns * stride));
      auto sums = copy_of<AlignedVector<uint8_t>>(random.bytes(kGf2Vectors * stride));
      std::array<uint64_t, kGf2Vectors> selectors{0, ~uint64_t{0}, 1, uint64_t{1} << 63};
      for (size_t v = 4; v < kGf2Vectors; ++v) selectors[v] = random.next();
      Bytes expected = copy_of(sums);
      for (size_t i = 0; i < expected.size(); ++i) {
        for (size_t j = 0; j < kGf2StripeColumns; ++j) {
          if ((selectors[i / stride] >> j & 1) != 0) expected[i] ^= stripe[j * stride + i % stride];
        }
      }
      kernels::gf2().add_stripe_products(stripe.data(), stride, selectors.data(), sums.data());
      CHECK(same_bytes(sums, expected));
    }
  });
}

}  // namespace pqsig::test
