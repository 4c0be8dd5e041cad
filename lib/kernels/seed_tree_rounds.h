// The seed tree's kernels, written once for any processor with AES instructions. The including file defines
// PQSIG_AES_TARGET, and an `Isa` with:
//   Block add_round_key(Block state, Block key, size_t round)   AES, when called for rounds 0 to 10 in turn
//   Block shift_and_substitute(Block state, Block addend)       SubBytes(ShiftRows(state)) + addend
#pragma once

#include <algorithm>

#include "base/buffer.h"
#include "kernels/seed_tree.h"

namespace pqsig::kernels {

template <class Isa>
class SeedTreeRounds {
 public:
  static constexpr SeedTreeKernels table() { return {expand_nodes, expand_leaves}; }

 private:
  using Words [[gnu::vector_size(16)]] = uint32_t;
  using Octets [[gnu::vector_size(16)]] = uint8_t;

  // One AES instruction serves the schedules of four keys.
  static constexpr size_t kQuad = 4;
  using Quad = std::array<Block, kQuad>;
  using RoundKeys = std::array<Quad, kAesRounds + 1>;

  // Exchanges word j of block i with word i of block j.
  [[gnu::always_inline]] PQSIG_AES_TARGET static Quad transposed(const Quad& in) {
    const auto words = [&](size_t i) { return reinterpret_cast<Words>(in[i]); };
    const auto low01 = reinterpret_cast<Block>(__builtin_shufflevector(words(0), words(1), 0, 4, 1, 5));
    const auto low23 = reinterpret_cast<Block>(__builtin_shufflevector(words(2), words(3), 0, 4, 1, 5));
    const auto high01 = reinterpret_cast<Block>(__builtin_shufflevector(words(0), words(1), 2, 6, 3, 7));
    const auto high23 = reinterpret_cast<Block>(__builtin_shufflevector(words(2), words(3), 2, 6, 3, 7));
    return {__builtin_shufflevector(low01, low23, 0, 2), __builtin_shufflevector(low01, low23, 1, 3),
            __builtin_shufflevector(high01, high23, 0, 2), __builtin_shufflevector(high01, high23, 1, 3)};
  }

  // FIPS 197, algorithm 2, for four keys. Vector j holds word j of each.
  class Schedules {
   public:
    [[gnu::always_inline]] PQSIG_AES_TARGET explicit Schedules(const Quad& keys)
        : words_(transposed(keys)), sum_(words_[0] ^ words_[1] ^ words_[2] ^ words_[3]) {}

    // The keys of rounds 1 to 10, in turn. The new last word is the sum of the old four, plus
    // SubWord(RotWord(last)) and Rcon. Computing it first keeps the other three off the critical path.
    [[gnu::always_inline]] PQSIG_AES_TARGET Quad next(size_t round) {
      const auto last = reinterpret_cast<Octets>(words_[3]);
      const Octets rotated_and_unshifted =
          __builtin_shufflevector(last, last, 1, 14, 11, 4, 5, 2, 15, 8, 9, 6, 3, 12, 13, 10, 7, 0);
      const auto constant = reinterpret_cast<Block>(Words{} + kAesRoundConstants[round - 1]);
      const Block w3 =
          Isa::shift_and_substitute(reinterpret_cast<Block>(rotated_and_unshifted), sum_ ^ constant);
      const Block w2 = w3 ^ words_[3];
      const Block w1 = w2 ^ words_[2];
      sum_ = words_[1] ^ words_[3];
      words_ = {w1 ^ words_[1], w1, w2, w3};
      return transposed(words_);
    }

   private:
    Quad words_;
    Block sum_;
  };

  [[gnu::always_inline]] PQSIG_AES_TARGET static Quad gather(const Block* seeds, size_t stride) {
    return {seeds[0], seeds[stride], seeds[2 * stride], seeds[3 * stride]};
  }

  // Each round key serves only two blocks, so it never leaves its register.
  PQSIG_AES_TARGET static void expand_quads(const Block* seeds, size_t count, Block counter,
                                            Block* children) {
    for (size_t first = 0; first < count; first += kQuad) {
      Quad keys = gather(seeds + first, 1);
      Schedules schedules(keys);
      Block states[2 * kQuad];
#pragma GCC unroll 8
      for (size_t i = 0; i < 2 * kQuad; ++i) states[i] = advanced(counter, i);
      counter = advanced(counter, 2 * kQuad);
#pragma GCC unroll 11
      for (size_t round = 0; round <= kAesRounds; ++round) {
        if (round > 0) keys = schedules.next(round);
#pragma GCC unroll 8
        for (size_t i = 0; i < 2 * kQuad; ++i) states[i] = Isa::add_round_key(states[i], keys[i / 2], round);
      }
#pragma GCC unroll 8
      for (size_t i = 0; i < 2 * kQuad; ++i) children[2 * first + i] = states[i];
    }
  }

  static void expand_nodes(const Block* seeds, size_t count, Block counter, Block* children) {
    const size_t rest = count % kQuad;
    const size_t whole = count - rest;
    expand_quads(seeds, whole, counter, children);
    if (rest == 0) return;
    Wiped<Quad> last_seeds{};
    Wiped<std::array<Block, 2 * kQuad>> last_children{};
    std::copy_n(seeds + whole, rest, last_seeds.begin());
    expand_quads(last_seeds.data(), kQuad, advanced(counter, 2 * whole), last_children.data());
    std::copy_n(last_children.begin(), 2 * rest, children + 2 * whole);
  }

  [[gnu::always_inline]] PQSIG_AES_TARGET static void expand_keys(const Quad& seeds, RoundKeys& keys) {
    Schedules schedules(seeds);
    keys[0] = seeds;
#pragma GCC unroll 10
    for (size_t round = 1; round <= kAesRounds; ++round) keys[round] = schedules.next(round);
  }

  // A key schedule mostly waits on shuffles, and the rounds on the AES unit. So the next quad's schedule
  // advances a step at a time among this quad's rounds.
  PQSIG_AES_TARGET static void expand_leaves(const Leaves& given, Block* commitments, Tape& sum,
                                             Tape* planes) {
    constexpr size_t kBlocks = kTapeBlocks + 2;
    const Leaves leaves = given;  // A copy, which the stores below cannot change.
    Tape tape_counters;
    for (size_t b = 0; b < kTapeBlocks; ++b) tape_counters[b] = advanced(leaves.tape_counter, b);
    Block commitment_counter = leaves.commitment_counter;
    Wiped<std::array<RoundKeys, 2>> key_sets{};
    expand_keys(gather(leaves.seeds, leaves.stride), key_sets[0]);
    for (size_t first = 0; first < leaves.count(); first += kQuad) {
      const RoundKeys& keys = key_sets[first / kQuad % 2];
      RoundKeys& next_keys = key_sets[1 - first / kQuad % 2];
      next_keys[0] =
          gather(leaves.seeds + ((first + kQuad) & (leaves.count() - 1)) * leaves.stride, leaves.stride);
      Schedules schedules(next_keys[0]);
#pragma GCC unroll 4
      for (size_t leaf = 0; leaf < kQuad; ++leaf) {
        const size_t i = first + leaf;
        Block states[kBlocks];
#pragma GCC unroll 9
        for (size_t b = 0; b < kTapeBlocks; ++b) states[b] = tape_counters[b];
        states[kTapeBlocks] = commitment_counter;
        states[kTapeBlocks + 1] = advanced(commitment_counter, 1);
        commitment_counter = advanced(commitment_counter, 2 * leaves.stride);
#pragma GCC unroll 11
        for (size_t round = 0; round <= kAesRounds; ++round) {
#pragma GCC unroll 11
          for (Block& state : states) state = Isa::add_round_key(state, keys[round][leaf], round);
          const size_t step = leaf * kAesRounds + round;
          if (round > 0 && step % kQuad == 0) next_keys[step / kQuad] = schedules.next(step / kQuad);
        }
        commitments[2 * i] = states[kTapeBlocks];
        commitments[2 * i + 1] = states[kTapeBlocks + 1];
        Tape& plane = planes[leaves.plane_after(i)];
#pragma GCC unroll 9
        for (size_t b = 0; b < kTapeBlocks; ++b) plane[b] ^= sum[b] ^= states[b];
      }
    }
  }
};

}  // namespace pqsig::kernels
