// The sizes of SDitH's category 1, and the fields of a signature. docs/schemes/sdith.md names the steps.
#pragma once

#include "base/buffer.h"
#include "base/endian.h"
#include "kernels/gf128.h"
#include "kernels/seed_tree.h"
#include "pqsig/schemes/sdith.h"

namespace pqsig::detail::sdith {

using kernels::Block;
using kernels::kBlockBits;
using kernels::kBlockBytes;
using kernels::Tape;

// A pick has four digits in base 4, and the witness a bit for each nonzero value of a digit. The last digit
// is never 3.
inline constexpr size_t kDigits = 4;
inline constexpr size_t kRadix = 4;
inline constexpr size_t kDigitBits = kRadix - 1;
inline constexpr size_t kPickBits = kDigits * kDigitBits - 1;
inline constexpr size_t kWitnessBits = kChunks * kPickBits;
inline constexpr size_t kWitnessBytes = kWitnessBits / 8;

// A tape hides, in this order, the consistency check, the witness and the proof's polynomial.
inline constexpr size_t kDegree = kDigits;
inline constexpr size_t kCheckBits = 144;
inline constexpr size_t kCheckBytes = kCheckBits / 8;
inline constexpr size_t kMaskElements = kDegree - 1;
inline constexpr size_t kFirstMaskBit = kCheckBits + kWitnessBits;
inline constexpr size_t kTapeBytes = kFirstMaskBit / 8 + kMaskElements * kBlockBytes;

inline constexpr size_t kDigestBytes = 32;
inline constexpr size_t kCommitmentBytes = 2 * kBlockBytes;

using Digest = std::array<uint8_t, kDigestBytes>;
using Witness = std::array<uint8_t, kWitnessBytes>;

static_assert(kPublicKeyBytes == kBlockBytes + kSyndromeBytes);
static_assert(kTapeBytes <= sizeof(Tape));

constexpr size_t leaf_count(const Shape& shape) { return shape.repetitions << shape.index_bits; }

// Nodes are numbered as in a heap, from 1. The repetitions' leaves are interleaved.
constexpr size_t leaf_node(const Shape& shape, size_t repetition, size_t index) {
  return leaf_count(shape) + index * shape.repetitions + repetition;
}

// Views of a signature's fields.
template <class Byte>
struct Fields {
  Span<Byte> salt;
  Span<Byte> path_seeds;  // Padded with zeros.
  Span<Byte> hidden_commitments;
  Span<Byte> corrections;
  Span<Byte> check_bits;
  Span<Byte> masked_witness;
  Span<Byte> coefficients;  // Of X^2 and above.
  Span<Byte> proof_digest;
  Span<Byte> counter;
};

template <class Byte>
Fields<Byte> fields_of(const Shape& shape, Span<Byte> signature) {
  const auto next = [&](size_t size) {
    const Span<Byte> field = signature.first(size);
    signature = signature.subspan(size);
    return field;
  };
  const Fields<Byte> fields{next(kBlockBytes),
                            next(shape.max_path_seeds * kBlockBytes),
                            next(shape.repetitions * kCommitmentBytes),
                            next((shape.repetitions - 1) * kTapeBytes),
                            next(kCheckBytes),
                            next(kWitnessBytes),
                            next((kDegree - 1) * kBlockBytes),
                            next(kDigestBytes),
                            next(sizeof(uint32_t))};
  if (!signature.empty()) throw std::logic_error("an SDitH signature's size does not fit its shape");
  return fields;
}

inline Block block_at(ByteView bytes, size_t index = 0) {
  return load_le<Block>(bytes.subspan(index * kBlockBytes, kBlockBytes).data());
}

inline void put_block(MutableBytes bytes, size_t index, Block block) {
  store_le(bytes.subspan(index * kBlockBytes, kBlockBytes).data(), block);
}

// The bytes of an array or vector of blocks, or of digests.
template <class Container>
ByteView bytes_of(const Container& items) {
  return {reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(*items.data())};
}

template <class Container>
MutableBytes writable_bytes_of(Container& items) {
  return {reinterpret_cast<uint8_t*>(items.data()), items.size() * sizeof(*items.data())};
}

// Bit `index` of a string, as the field element 0 or 1.
inline Block bit_element(ByteView bits, size_t index) {
  return Block{uint64_t{bits[index / 8]} >> (index % 8) & 1, 0};
}

}  // namespace pqsig::detail::sdith
