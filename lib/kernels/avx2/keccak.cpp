#include "kernels/keccak.h"

#if defined(__x86_64__)
#include <immintrin.h>

#include "base/endian.h"
#include "kernels/keccak_rounds.h"

namespace pqsig::kernels {
namespace {

using Lanes4 [[gnu::vector_size(32)]] = uint64_t;

// One state gains nothing from vectors, but does from BMI's and-not and rotate.
PQSIG_AVX2 void permute(KeccakState& state) { keccak_rounds::permute(state.data()); }

PQSIG_AVX2 void permute4(KeccakState4& states) {
  keccak_rounds::permute(reinterpret_cast<Lanes4*>(states.words.data()));
}

PQSIG_AVX2 void extract4(const KeccakState4& states, size_t lanes, const std::array<uint8_t*, 4>& out) {
  for (size_t j = 0; j < 4; j += 2) {
    uint8_t* const first = out[j];
    uint8_t* const second = out[j + 1];
    size_t i = 0;
    for (; i + 4 <= lanes; i += 4) {
      const auto* pairs = reinterpret_cast<const __m128i*>(&states.words[i]) + j / 2;
      const __m256i even = _mm256_loadu2_m128i(pairs + 4, pairs);
      const __m256i odd = _mm256_loadu2_m128i(pairs + 6, pairs + 2);
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(first + 8 * i), _mm256_unpacklo_epi64(even, odd));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(second + 8 * i), _mm256_unpackhi_epi64(even, odd));
    }
    for (; i < lanes; ++i) {
      store_le(first + 8 * i, states.words[i][j]);
      store_le(second + 8 * i, states.words[i][j + 1]);
    }
  }
}

}  // namespace

const KeccakKernels kKeccakAvx2{permute, permute4, extract4};

}  // namespace pqsig::kernels
#endif
