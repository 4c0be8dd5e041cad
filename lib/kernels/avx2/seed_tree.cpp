#include "kernels/seed_tree.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define PQSIG_AES_TARGET PQSIG_AVX2_AES
#include "kernels/seed_tree_rounds.h"

namespace pqsig::kernels {
namespace {

struct AesNi {
  PQSIG_AVX2_AES static Block shift_and_substitute(Block state, Block addend) {
    return reinterpret_cast<Block>(
        _mm_aesenclast_si128(reinterpret_cast<__m128i>(state), reinterpret_cast<__m128i>(addend)));
  }

  PQSIG_AVX2_AES static Block add_round_key(Block state, Block key, size_t round) {
    if (round == 0) return state ^ key;
    if (round == kAesRounds) return shift_and_substitute(state, key);
    return reinterpret_cast<Block>(
        _mm_aesenc_si128(reinterpret_cast<__m128i>(state), reinterpret_cast<__m128i>(key)));
  }
};

}  // namespace

const SeedTreeKernels kSeedTreeAvx2 = SeedTreeRounds<AesNi>::table();

}  // namespace pqsig::kernels
#endif
