// FIPS 180-4's SHA-256 and SHA-512, with one message in each lane of a vector. The code has no target of its
// own: it takes the instructions of the function that it is inlined into. That is also why vectors are never
// passed by value here, since how they are passed depends on the target.
#pragma once

#include <algorithm>

#include "base/endian.h"
#include "kernels/sha2_constants.h"

namespace pqsig::kernels::sha2 {

inline uint32_t swap_bytes(uint32_t word) { return __builtin_bswap32(word); }
inline uint64_t swap_bytes(uint64_t word) { return __builtin_bswap64(word); }

template <class Word, size_t kLanes>
class Lanes {
 public:
  static constexpr size_t kRounds = Shape<Word>::kRounds;
  static constexpr size_t kBlockBytes = kBlockWords * sizeof(Word);
  static constexpr size_t kDigestBytes = kStateWords * sizeof(Word);
  using Block = std::array<uint8_t, kBlockBytes>;
  using Schedule = std::array<Word, kRounds>;

  [[gnu::always_inline]] Lanes() {
    for (size_t i = 0; i < kStateWords; ++i) state_[i] = Vector{} + kInitialState<Word>[i];
  }

  // Each lane takes the block that starts `offset` bytes into its message.
  [[gnu::always_inline]] void absorb(const uint8_t* const* messages, size_t offset) {
    Vector schedule[kRounds];
    for (size_t t = 0; t < kBlockWords; ++t) {
      Vector words{};
#pragma GCC unroll 8
      for (size_t lane = 0; lane < kLanes; ++lane)
        words[lane] = swap_bytes(load_le<Word>(messages[lane] + offset + sizeof(Word) * t));
      schedule[t] = words;
    }
    extend(schedule);
    compress(schedule);
  }

  // A block that all lanes share needs scheduling only once.
  static Schedule schedule_of(const Block& block) {
    Schedule schedule{};
    for (size_t t = 0; t < kBlockWords; ++t)
      schedule[t] = swap_bytes(load_le<Word>(&block[sizeof(Word) * t]));
    extend(schedule.data());
    return schedule;
  }
  [[gnu::always_inline]] void absorb(const Schedule& shared) { compress(shared.data()); }

  // The digests, one after another.
  [[gnu::always_inline]] void write(uint8_t* digests) const {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      for (size_t i = 0; i < kStateWords; ++i)
        store_le(&digests[kDigestBytes * lane + sizeof(Word) * i], swap_bytes(Word{state_[i][lane]}));
    }
  }

 private:
  using Vector [[gnu::vector_size(kLanes * sizeof(Word))]] = Word;
  static constexpr unsigned kBits = 8 * sizeof(Word);

  template <class Value>
  [[gnu::always_inline]] static void add_big_sigma(Value& sum, const Value& x, Distances by) {
    sum += (x >> by[0] | x << (kBits - by[0])) ^ (x >> by[1] | x << (kBits - by[1])) ^
           (x >> by[2] | x << (kBits - by[2]));
  }

  template <class Value>
  [[gnu::always_inline]] static void add_small_sigma(Value& sum, const Value& x, Distances by) {
    sum += (x >> by[0] | x << (kBits - by[0])) ^ (x >> by[1] | x << (kBits - by[1])) ^ x >> by[2];
  }

  // Step 1 of sections 6.2.2 and 6.4.2.
  template <class Value>
  [[gnu::always_inline]] static void extend(Value* schedule) {
    for (size_t t = kBlockWords; t < kRounds; ++t) {
      Value word = schedule[t - 16] + schedule[t - 7];
      add_small_sigma(word, schedule[t - 15], Shape<Word>::kSmallSigma0);
      add_small_sigma(word, schedule[t - 2], Shape<Word>::kSmallSigma1);
      schedule[t] = word;
    }
  }

  // Steps 2 to 4.
  template <class Value>
  [[gnu::always_inline]] void compress(const Value* schedule) {
    Vector a = state_[0], b = state_[1], c = state_[2], d = state_[3], e = state_[4], f = state_[5],
           g = state_[6], h = state_[7];
#pragma GCC unroll 8
    for (size_t t = 0; t < kRounds; ++t) {
      Vector t1 = h + (schedule[t] + kRoundConstants<Word>[t]) + (g ^ (e & (f ^ g)));
      add_big_sigma(t1, e, Shape<Word>::kBigSigma1);
      Vector t2 = b ^ ((a ^ b) & (b ^ c));
      add_big_sigma(t2, a, Shape<Word>::kBigSigma0);
      h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
    }
    state_[0] += a, state_[1] += b, state_[2] += c, state_[3] += d, state_[4] += e, state_[5] += f,
        state_[6] += g, state_[7] += h;
  }

  Vector state_[kStateWords];
};

// The padding of section 5.1 starts with this byte, and ends with the length.
constexpr uint8_t kEndMark = 0x80;

template <size_t kBlockBytes>
void store_length(std::array<uint8_t, kBlockBytes>& last_block, uint64_t bytes) {
  store_le(&last_block[kBlockBytes - sizeof bytes], swap_bytes(8 * bytes));
}

// The prefix, the message and the padding are `end` bytes long. Copies the block of them at `start`.
template <size_t kBlockBytes>
void copy_block(uint8_t prefix, const uint8_t* message, size_t length, size_t start, size_t end,
                std::array<uint8_t, kBlockBytes>& block) {
  block.fill(0);
  if (start == 0) block[0] = prefix;
  for (size_t at = std::max<size_t>(start, 1); at < start + kBlockBytes && at <= length + 1; ++at)
    block[at - start] = at <= length ? message[at - 1] : kEndMark;
  if (start + kBlockBytes == end) store_length(block, length + 1);
}

// Hashes kLanes messages of one length, each after the same one-byte prefix.
template <class Word, size_t kLanes>
[[gnu::always_inline]] inline void hash_prefixed(uint8_t prefix, const uint8_t* const* messages,
                                                 size_t length, uint8_t* digests) {
  using State = Lanes<Word, kLanes>;
  constexpr size_t kBlockBytes = State::kBlockBytes;
  constexpr size_t kLeastPadding = 1 + 2 * sizeof(Word);
  const size_t prefixed = 1 + length;
  const size_t end = (prefixed + kLeastPadding + kBlockBytes - 1) / kBlockBytes * kBlockBytes;

  std::array<typename State::Block, kLanes> blocks;
  std::array<const uint8_t*, kLanes> copies;
  for (size_t lane = 0; lane < kLanes; ++lane) copies[lane] = blocks[lane].data();
  State state;
  for (size_t start = 0; start < end; start += kBlockBytes) {
    // Only the blocks that hold the prefix or padding have to be put together.
    const bool in_place = start > 0 && start + kBlockBytes <= prefixed;
    for (size_t lane = 0; !in_place && lane < kLanes; ++lane)
      copy_block(prefix, messages[lane], length, start, end, blocks[lane]);
    state.absorb(in_place ? messages : copies.data(), in_place ? start - 1 : 0);
  }
  state.write(digests);
}

// SHA-256 of messages that are one block long. Their padding is a block that all share.
template <size_t kLanes>
[[gnu::always_inline]] inline void hash_blocks(const std::array<std::array<uint8_t, 64>, kLanes>& messages,
                                               uint8_t* digests) {
  using State = Lanes<uint32_t, kLanes>;
  static const auto padding = [] {
    typename State::Block block{kEndMark};
    store_length(block, State::kBlockBytes);
    return State::schedule_of(block);
  }();
  std::array<const uint8_t*, kLanes> starts;
  for (size_t lane = 0; lane < kLanes; ++lane) starts[lane] = messages[lane].data();
  State state;
  state.absorb(starts.data(), 0);
  state.absorb(padding);
  state.write(digests);
}

}  // namespace pqsig::kernels::sha2
