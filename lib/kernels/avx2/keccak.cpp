#include "kernels/keccak.h"

#if defined(__x86_64__)
#include <immintrin.h>

#include "base/endian.h"
#include "kernels/keccak_rounds.h"

namespace pqsig::kernels {
namespace {

using keccak_rounds::kRounds;
using keccak_rounds::kStepsInPair;
using keccak_rounds::Permutation;
using keccak_rounds::ScalarLanes;

struct VectorLanes {
  using Lane [[gnu::vector_size(32)]] = uint64_t;

  // Shifts have the fewest units, so a shuffle or a sum replaces them where one can.
  PQSIG_AVX2 static void rotate_left(Lane& lane, unsigned bits) {
    if (bits == 0) return;
    if (bits % 8 == 0) {
      Lane sources{0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x0706050403020100, 0x0f0e0d0c0b0a0908};
      sources = (sources << bits) | (sources >> (64 - bits));
      lane = (Lane)_mm256_shuffle_epi8((__m256i)lane, (__m256i)sources);
    } else if (bits == 1) {
      Lane doubled;
      __asm__("vpaddq %1, %1, %0" : "=x"(doubled) : "x"(lane));  // Compilers turn x + x into a shift.
      lane = doubled | (lane >> 63);
    } else {
      lane = (lane << bits) | (lane >> (64 - bits));
    }
  }

  PQSIG_AVX2 static void settle(Lane& lane) { __asm__("" : "+x"(lane)); }
};

VectorLanes::Lane* lanes_of(KeccakState4& states) {
  return reinterpret_cast<VectorLanes::Lane*>(states.words.data());
}

// One state gains nothing from vectors, but does from BMI's and-not and rotate.
PQSIG_AVX2 [[gnu::flatten]] void permute(KeccakState& state) {
  keccak_rounds::permute<ScalarLanes>(state.data());
}

PQSIG_AVX2 [[gnu::flatten]] void permute4(KeccakState4& states) {
  keccak_rounds::permute<VectorLanes>(lanes_of(states));
}

// The two take their steps in turn, so that the processor has work for both kinds of unit in view.
PQSIG_AVX2 [[gnu::flatten]] void permute5(KeccakState4& four, KeccakState& fifth) {
  VectorLanes::Lane other_four[25];
  ScalarLanes::Lane other_fifth[25];
  Permutation<VectorLanes> wide(lanes_of(four), other_four);
  Permutation<ScalarLanes> narrow(fifth.data(), other_fifth);
  for (unsigned round = 0; round < kRounds; round += 2) {
#pragma GCC unroll 12
    for (unsigned step = 0; step < kStepsInPair; ++step) {
      wide.take_step(round, step);
      narrow.take_step(round, step);
    }
  }
  wide.wipe_other();
  narrow.wipe_other();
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

const KeccakKernels kKeccakAvx2{permute, permute4, extract4, nullptr};
const KeccakKernels kKeccakAvx2Halved{permute, permute4, extract4, permute5};

}  // namespace pqsig::kernels
#endif
