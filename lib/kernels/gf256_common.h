// The GF(256) kernels, written once over a compiler vector of bytes. A back end defines PQSIG_GF256_TARGET
// as its functions' attribute, includes this file, and supplies a Core with:
//   Vector                        16 or 32 bytes
//   prepare                       as in Gf256Kernels
//   kTallTile, kBatchTile         the blocks in a tile for one vector, and for four
//   add_tile<kBatch, kBlocks>     add_prepared_products for that many vectors and blocks, in registers
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "base/buffer.h"
#include "kernels/gf256.h"

#define PQSIG_GF256_INLINE PQSIG_GF256_TARGET [[gnu::always_inline]] inline

namespace pqsig::kernels {
// Each back end compiles its own copy, for its own instruction set.
namespace {

template <class Vector>
PQSIG_GF256_INLINE Vector load(const uint8_t* bytes) {
  Vector vector;
  std::memcpy(&vector, bytes, sizeof vector);
  return vector;
}

template <class Vector>
PQSIG_GF256_INLINE void store(uint8_t* bytes, Vector vector) {
  std::memcpy(bytes, &vector, sizeof vector);
}

// 0xff in each byte whose top bit is set.
template <class Vector>
PQSIG_GF256_INLINE Vector top_bit_mask(Vector vector) {
  using Signed [[gnu::vector_size(sizeof(Vector))]] = int8_t;
  return reinterpret_cast<Vector>(reinterpret_cast<Signed>(vector) < 0);
}

template <class Vector>
PQSIG_GF256_INLINE Vector times_x(Vector vector) {
  return (vector + vector) ^ (top_bit_mask(vector) & 0x1b);
}

template <class Vector>
PQSIG_GF256_INLINE Vector multiply(Vector left, Vector right) {
  Vector product = left & top_bit_mask(right);
#pragma GCC unroll 7
  for (unsigned bit = 0; bit < 7; ++bit) {
    right += right;
    product = times_x(product) ^ (left & top_bit_mask(right));
  }
  return product;
}

template <class Core>
class Gf256Common {
 public:
  static constexpr Gf256Kernels table() {
    return {add_products, Core::prepare, add_prepared_products, multiply_each, invert_each,
            add_scaled,   eliminate};
  }

 private:
  using Vector = typename Core::Vector;
  using Sums = Gf256Vectors<uint8_t>;
  using Multipliers = Gf256Vectors<const Gf256Multiplier>;
  static constexpr size_t kWidth = sizeof(Vector);
  static constexpr size_t kBatch = 4;

  // Covers the matrix from `offset` down with tiles of kBlocks, and the rest with smaller ones.
  template <size_t kVectors, size_t kBlocks>
  PQSIG_GF256_INLINE static void add_tiles(Sums sums, Gf256Columns matrix, Multipliers vectors,
                                           size_t offset) {
    constexpr size_t kStep = kBlocks * kGf256Block;
    for (; offset + kStep <= gf256_padded(matrix.height); offset += kStep) {
      Core::template add_tile<kVectors, kBlocks>({sums.data + offset, sums.stride},
                                                 {matrix.data + offset, kStep, matrix.count, matrix.stride},
                                                 vectors);
    }
    if constexpr (kBlocks > 1) add_tiles<kVectors, kBlocks - 1>(sums, matrix, vectors, offset);
  }

  PQSIG_GF256_INLINE static void add_panel(Sums sums, Gf256Columns matrix, Multipliers vectors,
                                           size_t batch) {
    size_t i = 0;
    for (; i + kBatch <= batch; i += kBatch) {
      add_tiles<kBatch, Core::kBatchTile>({sums[i], sums.stride}, matrix, {vectors[i], vectors.stride}, 0);
    }
    for (; i < batch; ++i) add_tiles<1, Core::kTallTile>({sums[i], 0}, matrix, {vectors[i], 0}, 0);
  }

  PQSIG_GF256_TARGET static void add_prepared_products(Sums sums, const Gf256Columns& matrix,
                                                       Multipliers vectors, size_t batch) {
    // Tall columns go eight at a time: more streams than that defeat the prefetcher and the cache's ways.
    const size_t panel = matrix.height > 256 ? 8 : matrix.count;
    for (size_t first = 0; first < matrix.count; first += panel) {
      const size_t count = std::min(panel, matrix.count - first);
      add_panel(sums, {matrix.data + first * matrix.stride, matrix.height, count, matrix.stride},
                {vectors.data + first, vectors.stride}, batch);
    }
  }

  PQSIG_GF256_TARGET static void add_products(Sums sums, const Gf256Columns& matrix,
                                              Gf256Vectors<const uint8_t> vectors, size_t batch) {
    constexpr size_t kColumns = 64;
    Gf256Multiplier prepared[kBatch * kColumns];
    for (size_t first = 0; first < matrix.count; first += kColumns) {
      const size_t count = std::min(kColumns, matrix.count - first);
      const Gf256Columns part{matrix.data + first * matrix.stride, matrix.height, count, matrix.stride};
      for (size_t i = 0; i < batch; i += kBatch) {
        const size_t group = std::min(kBatch, batch - i);
        for (size_t j = 0; j < group; ++j) Core::prepare(prepared + j * count, vectors[i + j] + first, count);
        add_prepared_products({sums[i], sums.stride}, part, {prepared, count}, group);
      }
    }
    wipe(prepared, std::min(kBatch, batch) * std::min(kColumns, matrix.count) * sizeof(Gf256Multiplier));
  }

  // out = operation(left, right), a vector at a time.
  template <class Operation>
  PQSIG_GF256_INLINE static void map(uint8_t* out, const uint8_t* left, const uint8_t* right, size_t size,
                                     const Operation& operation) {
    size_t i = 0;
    for (; i + kWidth <= size; i += kWidth) {
      store(out + i, operation(load<Vector>(left + i), load<Vector>(right + i)));
    }
    if (i == size) return;
    Wiped<std::array<uint8_t, 2 * kWidth>> tail{};
    std::memcpy(tail.data(), left + i, size - i);
    std::memcpy(tail.data() + kWidth, right + i, size - i);
    store(tail.data(), operation(load<Vector>(tail.data()), load<Vector>(tail.data() + kWidth)));
    std::memcpy(out + i, tail.data(), size - i);
  }

  // Lambdas would not inherit the target attribute.
  struct Product {
    PQSIG_GF256_INLINE Vector operator()(Vector left, Vector right) const { return multiply(left, right); }
  };
  struct ScaledSum {
    uint8_t scalar;
    PQSIG_GF256_INLINE Vector operator()(Vector sum, Vector vector) const {
      return sum ^ multiply(Vector{} + scalar, vector);
    }
  };
  struct Inverse {  // The 254th power.
    PQSIG_GF256_INLINE Vector operator()(Vector value, Vector /*unused*/) const {
      const Vector power2 = multiply(value, value);
      const Vector power3 = multiply(power2, value);
      const Vector power6 = multiply(power3, power3);
      const Vector power12 = multiply(power6, power6);
      Vector power = multiply(power12, power3);
      for (unsigned i = 0; i < 4; ++i) power = multiply(power, power);
      return multiply(power, multiply(power12, power2));
    }
  };

  PQSIG_GF256_TARGET static void multiply_each(uint8_t* out, const uint8_t* left, const uint8_t* right,
                                               size_t size) {
    map(out, left, right, size, Product{});
  }

  PQSIG_GF256_TARGET static void invert_each(uint8_t* out, const uint8_t* in, size_t size) {
    if (size >= 8) return map(out, in, in, size, Inverse{});
    for (size_t i = 0; i < size; ++i) out[i] = inverse(in[i]);
  }

  PQSIG_GF256_TARGET static void add_scaled(uint8_t* sum, const uint8_t* vector, uint8_t scalar,
                                            size_t size) {
    map(sum, sum, vector, size, ScaledSum{scalar});
  }

  // Row 0 lists the nonzero elements, as powers of the generator x + 1, and row 1 their inverses.
  static constexpr std::array<std::array<uint8_t, 256>, 2> kInverses = [] {
    std::array<std::array<uint8_t, 256>, 2> rows{};
    for (unsigned exponent = 0, power = 1; exponent < 255; ++exponent) {
      rows[0][exponent] = rows[1][(255 - exponent) % 255] = static_cast<uint8_t>(power);
      power ^= (power << 1) ^ ((power >> 7) * 0x11b);
    }
    return rows;
  }();

  // Reads the whole table, which takes a tenth of the time of a chain of products.
  PQSIG_GF256_INLINE static uint8_t inverse(uint8_t value) {
    Vector found{};
#pragma GCC unroll 16
    for (size_t i = 0; i < 256; i += kWidth) {
      const auto match = load<Vector>(kInverses[0].data() + i) == value;
      found ^= reinterpret_cast<Vector>(match) & load<Vector>(kInverses[1].data() + i);
    }
    uint64_t words[kWidth / 8];
    std::memcpy(words, &found, kWidth);
    uint64_t folded = 0;
    for (const uint64_t word : words) folded ^= word;
    for (unsigned shift = 32; shift >= 8; shift /= 2) folded ^= folded >> shift;
    return static_cast<uint8_t>(folded);
  }

  // Gauss-Jordan. Blocks to the left of the pivot's are already zero in the pivot row, and are skipped.
  PQSIG_GF256_TARGET static bool eliminate(Sums rows, size_t size) {
    // The pivot's column, the masks that mend a zero pivot, and the pivot row divided by the pivot.
    SecretVector<uint8_t> work(2 * size + rows.stride);
    SecretVector<Gf256Multiplier> multipliers(size);
    uint8_t* const column = work.data();
    uint8_t* const masks = column + size;
    uint8_t* const unit_row = masks + size;
    uint32_t singular = 0;
    for (size_t i = 0; i < size; ++i) {
      const size_t start = i / kGf256Block * kGf256Block;
      const size_t width = rows.stride - start;
      for (size_t row = 0; row < size; ++row) column[row] = rows[row][i];

      // While the pivot is zero, each later row is added to the pivot row.
      uint32_t seen = column[i];
      uint32_t pivot = column[i];
      for (size_t row = i + 1; row < size; ++row) {
        const uint32_t mask = ct::barrier((seen - 1) >> 8);
        masks[row] = static_cast<uint8_t>(mask);
        pivot ^= column[row] & mask;
        seen |= column[row];
      }
      singular |= ct::mask_if_zero(pivot);
      for (size_t offset = start; offset < rows.stride; offset += kWidth) {
        auto sum = load<Vector>(rows[i] + offset);
        for (size_t row = i + 1; row < size; ++row) sum ^= load<Vector>(rows[row] + offset) & masks[row];
        store(rows[i] + offset, sum);
        store(unit_row + offset, Vector{});
      }

      const uint8_t scale = inverse(static_cast<uint8_t>(pivot));
      Core::prepare(multipliers.data(), &scale, 1);
      add_panel({unit_row + start, 0}, {rows[i] + start, width, 1, 0}, {multipliers.data(), 0}, 1);
      column[i] = static_cast<uint8_t>(pivot ^ 1);  // Leaves unit_row in row i.
      Core::prepare(multipliers.data(), column, size);
      add_panel({rows.data + start, rows.stride}, {unit_row + start, width, 1, 0}, {multipliers.data(), 1},
                size);
    }
    return (~singular & 1) != 0;
  }
};

}  // namespace
}  // namespace pqsig::kernels
