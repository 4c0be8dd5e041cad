#include "schemes/zk/sparse.h"

#include <cstring>

#include "base/buffer.h"
#include "base/endian.h"
#include "math/bit_vector.h"
#include "pqsig/error.h"

namespace pqsig::detail::zk {
namespace {

// Eight bytes, with zeros for any past the end.
uint64_t word_at(ByteView bytes, size_t offset) {
  if (offset + sizeof(uint64_t) <= bytes.size()) return load_le<uint64_t>(&bytes[offset]);
  uint64_t word = 0;
  std::memcpy(&word, &bytes[offset], bytes.size() - offset);
  return word;
}

// Bit i says whether byte i is not zero.
uint8_t nonzero_bytes(uint64_t word) {
  constexpr uint64_t kLowBits = 0x7f7f7f7f7f7f7f7f;
  constexpr uint64_t kGatherTopBits = 0x0002040810204081;
  const uint64_t top_bits = (((word & kLowBits) + kLowBits) | word) & ~kLowBits;
  return static_cast<uint8_t>(top_bits * kGatherTopBits >> 56);
}

// Calls visit(j, position) for the j-th one from bit `start` on. True if there are exactly `weight` ones,
// and every call returned true.
template <class Visit>
bool for_each_one(ByteView bits, size_t start, size_t weight, const Visit& visit) {
  size_t found = 0;
  for (size_t offset = start / 8; offset < bits.size(); offset += 8) {
    uint64_t word = word_at(bits, offset);
    if (offset == start / 8) word &= ~uint64_t{0} << (start % 8);
    for (; word != 0; word &= word - 1, ++found) {
      if (found == weight || !visit(found, 8 * offset + __builtin_ctzll(word))) return false;
    }
  }
  return found == weight;
}

void require_weight(bool has_weight) {
  if (!has_weight) throw Error(Errc::kInternal, "the secret vector has lost its weight");
}

}  // namespace

void pack_positions(const Params& set, ByteView vector, MutableBytes packed) {
  require_weight(for_each_one(vector, 0, set.w, [&](size_t j, size_t position) {
    const size_t low = position % 8 << (3 * j % 8);
    packed[3 * j / 8] |= static_cast<uint8_t>(low);
    if (packed.size() > 1) packed[3 * j / 8 + 1] |= static_cast<uint8_t>(low >> 8);
    set_bit(packed, 3 * set.w + position / 8 + j);
    return true;
  }));
}

bool unpack_positions(const Params& set, ByteView packed, MutableBytes vector) {
  size_t least = 0;
  return for_each_one(packed, 3 * set.w, set.w, [&](size_t j, size_t mark) {
    const size_t low = word_at(packed, 3 * j / 8) >> (3 * j % 8) & 7;
    const size_t position = 8 * (mark - 3 * set.w - j) + low;
    if (position < least || position >= set.n) return false;
    set_bit(vector, position);
    least = position + 1;
    return true;
  });
}

void pack_values(const Params& set, ByteView vector, MutableBytes packed) {
  const MutableBytes map = packed.first(ceil_div(set.n, 8));
  for (size_t i = 0; i < map.size(); ++i) map[i] = nonzero_bytes(word_at(vector, 8 * i));
  require_weight(for_each_one(map, 0, set.w, [&](size_t j, size_t position) {
    packed[map.size() + j] = vector[position];
    return true;
  }));
}

bool unpack_values(const Params& set, ByteView packed, MutableBytes vector) {
  const ByteView map = packed.first(ceil_div(set.n, 8));
  return for_each_one(map, 0, set.w, [&](size_t j, size_t position) {
    const uint8_t value = packed[map.size() + j];
    if (position >= set.n || value == 0) return false;
    vector[position] = value;
    return true;
  });
}

}  // namespace pqsig::detail::zk
