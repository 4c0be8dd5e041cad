#include "kernels/gf2.h"

#if defined(__x86_64__)
#include "kernels/gf2_stripe.h"

namespace pqsig::kernels {
namespace {

using Words8 [[gnu::vector_size(32)]] = uint32_t;

PQSIG_AVX2 void add_stripe_products(const uint8_t* stripe, size_t stride, const uint64_t* selectors,
                                    uint8_t* sums) {
  gf2_stripe::add_products<Words8>(stripe, stride, selectors, sums);
}

}  // namespace

const Gf2Kernels kGf2Avx2{add_stripe_products};

}  // namespace pqsig::kernels
#endif
