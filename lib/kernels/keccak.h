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
};

extern const KeccakKernels kKeccakPortable;
extern const KeccakKernels kKeccakAvx2;

inline const KeccakKernels& keccak() {
#if defined(__x86_64__)
  if (active_backend() == Backend::kAvx2) return kKeccakAvx2;
#endif
  return kKeccakPortable;
}

}  // namespace pqsig::kernels
