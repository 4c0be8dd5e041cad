// GF(2^128) modulo x^128 + x^7 + x^2 + x + 1. Bit j of a block is the coefficient of x^j, without GCM's
// reflection. No branch or address depends on an element, except in `fold`.
#pragma once

#include "kernels/backend.h"
#include "kernels/block.h"

namespace pqsig::kernels {

// x^128, reduced.
inline constexpr uint64_t kGf128Overflow = 0x87;

// value * x^kPower.
template <unsigned kPower>
Block times_x(Block value) {
  static_assert(kPower > 0 && kPower <= 57, "what overflows must fit one word when it is reduced");
  const Block carries = value >> (64 - kPower);
  const uint64_t top = carries[1];
  return (value << kPower) ^ Block { top ^ top << 1 ^ top << 2 ^ top << 7, carries[0] };
}

using Gf128Quad = std::array<Block, 4>;
using Gf128Triple = std::array<Block, 3>;

// A column to fold has only this many bytes; the rest of its quad is zero.
inline constexpr size_t kFoldedBytes = 54;

struct Gf128Kernels {
  Block (*multiply)(Block left, Block right);
  // folded[i] = the sum of weights[k] * columns[i][k]. The columns must be public.
  void (*fold)(const Gf128Quad* columns, size_t count, const Gf128Quad& weights, Block* folded);
  // For each group c of four members, adds weights[q - 1] * (c[q] + c[0]), for q = 1, 2, 3, to its sum.
  void (*add_differences)(const Block* members, size_t groups, const Gf128Triple& weights, Block* sums);
};

extern const Gf128Kernels kGf128Portable;
extern const Gf128Kernels kGf128Avx2;
extern const Gf128Kernels kGf128Neon;

inline const Gf128Kernels& gf128() {
#if defined(__x86_64__)
  if (active_backend() == Backend::kAvx2 && has_aes_and_clmul()) return kGf128Avx2;
#elif defined(__aarch64__)
  if (active_backend() == Backend::kNeon && has_aes_and_clmul()) return kGf128Neon;
#endif
  return kGf128Portable;
}

}  // namespace pqsig::kernels
