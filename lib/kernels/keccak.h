// The Keccak-f[1600] permutation (FIPS 202, section 3.3).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/backend.h"

namespace pqsig::kernels {

using KeccakState = std::array<uint64_t, 25>;

// Four states, interleaved: words[i][j] is lane i of state j.
struct alignas(32) KeccakState4 {
  std::array<std::array<uint64_t, 4>, 25> words;
};

struct KeccakKernels {
  void (*permute)(KeccakState& state);
  void (*permute4)(KeccakState4& states);
  // Copies the first `lanes` lanes of state j to out[j].
  void (*extract4)(const KeccakState4& states, size_t lanes, const std::array<uint8_t*, 4>& out);
  // Five states in the time of four. Null unless the processor gains from it.
  void (*permute5)(KeccakState4& four, KeccakState& fifth);
};

extern const KeccakKernels kKeccakPortable;
extern const KeccakKernels kKeccakAvx2;
// For AMD's first Zen, which runs each AVX2 instruction as two halves and meanwhile has scalar units to
// spare.
extern const KeccakKernels kKeccakAvx2Halved;

inline const KeccakKernels& keccak() {
#if defined(__x86_64__)
  if (active_backend() == Backend::kAvx2) return __builtin_cpu_is("znver1") ? kKeccakAvx2Halved : kKeccakAvx2;
#endif
  return kKeccakPortable;
}

}  // namespace pqsig::kernels
