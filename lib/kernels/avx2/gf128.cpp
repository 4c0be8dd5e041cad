#include "kernels/gf128.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define PQSIG_CLMUL_TARGET PQSIG_AVX2_AES
#include "kernels/gf128_clmul.h"

namespace pqsig::kernels {
namespace {

struct Pclmul {
  template <int kLeft, int kRight>
  PQSIG_AVX2_AES static Block product(Block left, Block right) {
    return reinterpret_cast<Block>(_mm_clmulepi64_si128(
        reinterpret_cast<__m128i>(left), reinterpret_cast<__m128i>(right), kLeft | kRight << 4));
  }

  PQSIG_AVX2_AES static void settle(Block& low, Block& high) { __asm__("" : "+x"(low), "+x"(high)); }
};

}  // namespace

const Gf128Kernels kGf128Avx2 = Gf128Clmul<Pclmul>::table();

}  // namespace pqsig::kernels
#endif
