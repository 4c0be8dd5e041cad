// The GF(2^128) kernels, written once for any carry-less multiplier. The including file defines
// PQSIG_CLMUL_TARGET, and an `Isa` with the product of word i of `left` and word j of `right`:
//   template <int i, int j> Block product(Block left, Block right)
#pragma once

#include "kernels/gf128.h"

namespace pqsig::kernels {

template <class Isa>
class Gf128Clmul {
 public:
  static constexpr Gf128Kernels table() { return {multiply, fold, add_differences}; }

  PQSIG_CLMUL_TARGET static Block multiply(Block left, Block right) {
    const Block middle = product<0, 1>(left, right) ^ product<1, 0>(left, right);
    return product<0, 0>(left, right) ^ times_x64(middle ^ times_x64(product<1, 1>(left, right)));
  }

  PQSIG_CLMUL_TARGET static void add_differences(const Block* members, size_t groups,
                                                 const Gf128Triple& weights, Block* sums) {
    const Weights prepared = prepare(weights.data());
    for (size_t g = 0; g < groups; ++g, members += 4) {
      const Block differences[] = {members[1] ^ members[0], members[2] ^ members[0], members[3] ^ members[0]};
      sums[g] ^= reduce(weighted_sum(differences, prepared));
    }
  }

 private:
  template <int kLeft, int kRight>
  [[gnu::always_inline]] PQSIG_CLMUL_TARGET static Block product(Block left, Block right) {
    return Isa::template product<kLeft, kRight>(left, right);
  }

  [[gnu::always_inline]] PQSIG_CLMUL_TARGET static Block times_x64(Block value) {
    return __builtin_shufflevector(Block{}, value, 0, 2) ^ product<1, 0>(value, Block{kGf128Overflow, 0});
  }

  // low + high * x^64.
  struct Unreduced {
    Block low;
    Block high;
  };

  [[gnu::always_inline]] PQSIG_CLMUL_TARGET static Block reduce(Unreduced value) {
    return value.low ^ times_x64(value.high);
  }

  // With w' = w * x^64, an element of the words a0 and a1 times w is a0 w + a1 w'. For each word of w and w',
  // Winograd's identity a0 w + a1 w' = (a0 + w')(a1 + w) + a0 a1 + w w' needs one product, since a0 a1 serves
  // both words and w w' every call. That makes three products in place of four, with no shuffles.
  struct Weights {
    Unreduced pairs[3];  // The low words of w' and w, and their high words.
    Unreduced offset;    // The sum of the w w'.
  };

  [[gnu::always_inline]] PQSIG_CLMUL_TARGET static Block word_product(Block pair) {
    return product<0, 1>(pair, pair);
  }

  [[gnu::always_inline]] PQSIG_CLMUL_TARGET static Weights prepare(const Block* weights) {
    Weights prepared{};
#pragma GCC unroll 3
    for (size_t k = 0; k < 3; ++k) {
      const Block shifted = times_x64(weights[k]);
      prepared.pairs[k] = {Block{shifted[0], weights[k][0]}, Block{shifted[1], weights[k][1]}};
      prepared.offset.low ^= word_product(prepared.pairs[k].low);
      prepared.offset.high ^= word_product(prepared.pairs[k].high);
    }
    return prepared;
  }

  [[gnu::always_inline]] PQSIG_CLMUL_TARGET static Unreduced weighted_sum(const Block* elements,
                                                                          const Weights& weights) {
    Unreduced sum = weights.offset;
    Block shared{};
#pragma GCC unroll 3
    for (size_t k = 0; k < 3; ++k) {
      shared ^= word_product(elements[k]);
      sum.low ^= word_product(elements[k] ^ weights.pairs[k].low);
      sum.high ^= word_product(elements[k] ^ weights.pairs[k].high);
    }
    return {sum.low ^ shared, sum.high ^ shared};
  }

  PQSIG_CLMUL_TARGET static void fold(const Gf128Quad* columns, size_t count, const Gf128Quad& weights,
                                      Block* folded) {
    static_assert(kFoldedBytes <= 3 * kBlockBytes + sizeof(uint64_t), "the last word is left out");
    const Weights prepared = prepare(weights.data());
    const Block last_weight = weights[3];
    for (size_t i = 0; i < count; ++i) {
      const Unreduced sum = weighted_sum(columns[i].data(), prepared);
      folded[i] = reduce({sum.low ^ product<0, 0>(columns[i][3], last_weight),
                          sum.high ^ product<0, 1>(columns[i][3], last_weight)});
    }
  }
};

}  // namespace pqsig::kernels
