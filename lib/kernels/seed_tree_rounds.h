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

  // One AES instruction serves the schedules of four keys. Two such quads hide each other's latency.
  static constexpr size_t kQuad = 4;
  static constexpr size_t kBatch = 2 * kQuad;
  using RoundKeys = std::array<std::array<Block, kBatch>, kAesRounds + 1>;

  // Exchanges word j of block i with word i of block j.
  [[gnu::always_inline]] PQSIG_AES_TARGET static void transpose_quad(const Block* in, Block* out) {
    const auto words = [&](size_t i) { return reinterpret_cast<Words>(in[i]); };
    const auto low01 = reinterpret_cast<Block>(__builtin_shufflevector(words(0), words(1), 0, 4, 1, 5));
    const auto low23 = reinterpret_cast<Block>(__builtin_shufflevector(words(2), words(3), 0, 4, 1, 5));
    const auto high01 = reinterpret_cast<Block>(__builtin_shufflevector(words(0), words(1), 2, 6, 3, 7));
    const auto high23 = reinterpret_cast<Block>(__builtin_shufflevector(words(2), words(3), 2, 6, 3, 7));
    out[0] = __builtin_shufflevector(low01, low23, 0, 2);
    out[1] = __builtin_shufflevector(low01, low23, 1, 3);
    out[2] = __builtin_shufflevector(high01, high23, 0, 2);
    out[3] = __builtin_shufflevector(high01, high23, 1, 3);
  }

  // SubWord(RotWord(w)) + Rcon for each of four words. The shuffle rotates them and undoes ShiftRows.
  [[gnu::always_inline]] PQSIG_AES_TARGET static Block schedule_core(Block words, uint32_t constant) {
    const auto bytes = reinterpret_cast<Octets>(words);
    const Octets moved =
        __builtin_shufflevector(bytes, bytes, 1, 14, 11, 4, 5, 2, 15, 8, 9, 6, 3, 12, 13, 10, 7, 0);
    return Isa::shift_and_substitute(reinterpret_cast<Block>(moved),
                                     reinterpret_cast<Block>(Words{} + constant));
  }

  // FIPS 197, algorithm 2, from the keys in keys[0]. Vector j of a quad holds word j of its four keys.
  [[gnu::always_inline]] PQSIG_AES_TARGET static void expand_keys(RoundKeys& keys) {
    Block words[kBatch];
    transpose_quad(&keys[0][0], words);
    transpose_quad(&keys[0][kQuad], words + kQuad);
#pragma GCC unroll 10
    for (size_t round = 1; round <= kAesRounds; ++round) {
#pragma GCC unroll 2
      for (size_t first = 0; first < kBatch; first += kQuad) {
        Block* quad = words + first;
        quad[0] ^= schedule_core(quad[3], kAesRoundConstants[round - 1]);
        quad[1] ^= quad[0];
        quad[2] ^= quad[1];
        quad[3] ^= quad[2];
        transpose_quad(quad, &keys[round][first]);
      }
    }
  }

  // Encrypts kBlocks states under each of kKeys keys, from key `first` on.
  template <size_t kKeys, size_t kBlocks>
  [[gnu::always_inline]] PQSIG_AES_TARGET static void encrypt(const RoundKeys& keys, size_t first,
                                                              Block* states) {
#pragma GCC unroll 11
    for (size_t round = 0; round <= kAesRounds; ++round) {
#pragma GCC unroll 16
      for (size_t i = 0; i < kKeys * kBlocks; ++i) {
        states[i] = Isa::add_round_key(states[i], keys[round][first + i / kBlocks], round);
      }
    }
  }

  PQSIG_AES_TARGET static void expand_batch(RoundKeys& keys, Block counter, Block* children) {
    expand_keys(keys);
    for (size_t first = 0; first < kBatch; first += kQuad) {
      Block states[2 * kQuad];
#pragma GCC unroll 8
      for (size_t i = 0; i < 2 * kQuad; ++i) states[i] = advanced(counter, 2 * first + i);
      encrypt<kQuad, 2>(keys, first, states);
#pragma GCC unroll 8
      for (size_t i = 0; i < 2 * kQuad; ++i) children[2 * first + i] = states[i];
    }
  }

  PQSIG_AES_TARGET static void expand_nodes(const Block* seeds, size_t count, Block counter,
                                            Block* children) {
    Wiped<RoundKeys> keys{};
    size_t done = 0;
    for (; done + kBatch <= count; done += kBatch) {
      std::copy_n(seeds + done, kBatch, keys[0].begin());
      expand_batch(keys, advanced(counter, 2 * done), children + 2 * done);
    }
    if (done == count) return;
    Wiped<std::array<Block, 2 * kBatch>> last{};
    std::copy_n(seeds + done, count - done, keys[0].begin());
    expand_batch(keys, advanced(counter, 2 * done), last.data());
    std::copy_n(last.begin(), 2 * (count - done), children + 2 * done);
  }

  PQSIG_AES_TARGET static void expand_leaves(const Leaves& given, Block* commitments, Tape& sum,
                                             Tape* planes) {
    const Leaves leaves = given;  // A copy, which the stores below cannot change.
    Tape tape_counters;
    for (size_t b = 0; b < kTapeBlocks; ++b) tape_counters[b] = advanced(leaves.tape_counter, b);
    Wiped<RoundKeys> keys{};
    for (size_t first = 0; first < leaves.count(); first += kBatch) {
      for (size_t k = 0; k < kBatch; ++k) keys[0][k] = leaves.seeds[(first + k) * leaves.stride];
      expand_keys(keys);
#pragma GCC unroll 1
      for (size_t i = first; i < first + kBatch; ++i) {
        Block states[kTapeBlocks + 2];
#pragma GCC unroll 9
        for (size_t b = 0; b < kTapeBlocks; ++b) states[b] = tape_counters[b];
        states[kTapeBlocks] = advanced(leaves.commitment_counter, 2 * i * leaves.stride);
        states[kTapeBlocks + 1] = advanced(states[kTapeBlocks], 1);
        encrypt<1, kTapeBlocks + 2>(keys, i - first, states);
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
