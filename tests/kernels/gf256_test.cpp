#include "kernels/gf256.h"

#include <algorithm>

#include "base/buffer.h"
#include "kernels/gf256_oracle.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using kernels::gf256;
using kernels::gf256_padded;

struct ProductShape {
  size_t height, columns, stride, batch;
};

// Buffers have exactly the promised sizes, so that AddressSanitizer sees any overrun.
void check_product(const ProductShape& shape, SeededRandom& random) {
  CAPTURE(shape.height, shape.columns, shape.stride, shape.batch);
  const size_t padded = gf256_padded(shape.height);
  const size_t sum_stride = padded + 3;
  const Bytes matrix = random.bytes((shape.columns - 1) * shape.stride + padded);
  const Bytes vectors = random.bytes(shape.batch * shape.columns);
  const Bytes before = random.bytes(shape.batch * sum_stride - 3);
  Bytes expected = before;
  for (size_t i = 0; i < shape.batch; ++i) {
    for (size_t column = 0; column < shape.columns; ++column) {
      for (size_t row = 0; row < padded; ++row) {
        expected[i * sum_stride + row] ^=
            oracle::multiply(matrix[column * shape.stride + row], vectors[i * shape.columns + column]);
      }
    }
  }
  const kernels::Gf256Columns columns{matrix.data(), shape.height, shape.columns, shape.stride};
  for_each_backend([&] {
    Bytes direct = before;
    gf256().add_products({direct.data(), sum_stride}, columns, {vectors.data(), shape.columns}, shape.batch);
    CHECK(same_bytes(direct, expected));

    Bytes in_steps = before;
    std::vector<kernels::Gf256Multiplier> prepared(vectors.size());
    gf256().prepare(prepared.data(), vectors.data(), vectors.size());
    gf256().add_prepared_products({in_steps.data(), sum_stride}, columns, {prepared.data(), shape.columns},
                                  shape.batch);
    CHECK(same_bytes(in_steps, expected));
  });
}

// Takes rows [A | u...], and returns whether A was regular.
bool check_elimination(const std::vector<Bytes>& rows) {
  const size_t size = rows.size();
  const size_t count = rows[0].size() - size;
  const auto vectors_of = [&](const std::vector<Bytes>& system) {
    Bytes vectors;
    for (size_t k = 0; k < count; ++k) {
      for (const Bytes& row : system) vectors.push_back(row[size + k]);
    }
    return vectors;
  };
  Bytes matrix;
  for (const Bytes& row : rows) append(matrix, ByteView(row).first(size));
  const auto expected = oracle::eliminate(rows);
  for_each_backend([&] {
    Bytes vectors = vectors_of(rows);
    CHECK(gf256().solve(matrix.data(), size, {vectors.data(), size}, count) == expected.has_value());
    if (expected) CHECK(vectors == vectors_of(*expected));
  });
  return expected.has_value();
}

std::vector<Bytes> random_system(size_t size, size_t vectors, SeededRandom& random) {
  std::vector<Bytes> rows(size);
  for (Bytes& row : rows) row = random.bytes(size + vectors);
  return rows;
}

}  // namespace

TEST_CASE("GF(256) is the field of FIPS 197", "[kat][gf256]") {
  CHECK(oracle::multiply(0x57, 0x83) == 0xc1);
  CHECK(kernels::gf256_multiply(0x57, 0x13) == 0xfe);
  CHECK(kernels::gf256_inverse(0x53) == 0xca);
}

TEST_CASE("GF(256) kernels multiply every pair and invert every element", "[kat][gf256]") {
  Bytes elements(256);
  Bytes inverses(256);
  for (size_t i = 0; i < 256; ++i) {
    elements[i] = static_cast<uint8_t>(i);
    inverses[i] = oracle::inverse(elements[i]);
  }
  for_each_backend([&] {
    Bytes out(256);
    gf256().invert_each(out.data(), elements.data(), 256);
    CHECK(out == inverses);
    std::transform(elements.begin(), elements.end(), out.begin(), kernels::gf256_inverse);
    CHECK(out == inverses);

    for (const uint8_t scalar : elements) {
      Bytes expected(256), single(256), each(256, scalar), scaled(256), product(256);
      for (const uint8_t element : elements) {
        expected[element] = oracle::multiply(scalar, element);
        single[element] = kernels::gf256_multiply(scalar, element);
      }
      gf256().multiply_each(each.data(), each.data(), elements.data(), 256);
      gf256().add_scaled(scaled.data(), elements.data(), scalar, 256);
      gf256().add_products({product.data(), 0}, {elements.data(), 256, 1, 0}, {&scalar, 0}, 1);
      REQUIRE(std::vector<Bytes>{single, each, scaled, product} == std::vector<Bytes>(4, expected));
    }
  });
}

TEST_CASE("GF(256) element-wise kernels stop at the given size", "[kat][gf256]") {
  SeededRandom random(1);
  for (size_t size = 0; size <= 70; ++size) {
    CAPTURE(size);
    const Bytes left = random.bytes(size), right = random.bytes(size), before = random.bytes(size + 40);
    const uint8_t scalar = before[size];
    Bytes products = before, inverses = before, sums = before;
    for (size_t i = 0; i < size; ++i) {
      products[i] = oracle::multiply(left[i], right[i]);
      inverses[i] = oracle::inverse(left[i]);
      sums[i] ^= oracle::multiply(left[i], scalar);
    }
    for_each_backend([&] {
      std::vector<Bytes> out(3, before);
      gf256().multiply_each(out[0].data(), left.data(), right.data(), size);
      gf256().invert_each(out[1].data(), left.data(), size);
      gf256().add_scaled(out[2].data(), left.data(), scalar, size);
      CHECK(out == std::vector<Bytes>{products, inverses, sums});
    });
  }
}

TEST_CASE("GF(256) matrix products match the schoolbook sum", "[kat][gf256]") {
  SeededRandom random(2);
  for (const ProductShape& shape : {ProductShape{128, 128, 128, 9},
                                    {115, 115, 128, 5},
                                    {256, 256, 256, 4},
                                    {72, 72, 96, 7},
                                    {2025, 19, 2025, 6},
                                    {19, 19, 1, 1}}) {
    check_product(shape, random);
  }
  for (size_t columns = 1; columns <= 70; ++columns) {
    const size_t height = 1 + random.below(330);
    check_product({height, columns, height + random.below(40), 1 + random.below(9)}, random);
  }
}

TEST_CASE("GF(256) elimination solves regular systems and reports singular ones", "[kat][gf256]") {
  SeededRandom random(3);
  for (const size_t size : {1, 2, 9, 19, 31, 32, 33, 45, 96}) {
    CAPTURE(size);
    CHECK(check_elimination(random_system(size, size + 1, random)));
    const std::vector<Bytes> rows = random_system(size, 1, random);
    CHECK(check_elimination(rows));

    // Zero above the antidiagonal: the first pivot is only found in the last row.
    std::vector<Bytes> late = rows;
    for (size_t i = 0; i < size; ++i) {
      std::fill_n(late[i].begin(), size - 1 - i, 0);
      late[i][size - 1 - i] |= 1;
    }
    CHECK(check_elimination(late));

    for (const size_t column : {size_t{0}, size - 1}) {
      std::vector<Bytes> dependent = rows;
      for (Bytes& row : dependent) row[column] = column == 0 ? 0 : oracle::multiply(row[0], 7);
      CHECK_FALSE(check_elimination(dependent));
    }
  }
}

TEST_CASE("GF(256) elimination agrees with row swapping on sparse systems", "[kat][gf256]") {
  SeededRandom random(4);
  size_t regular = 0;
  for (size_t trial = 0; trial < 200; ++trial) {
    std::vector<Bytes> rows = random_system(6, 2, random);
    for (Bytes& row : rows) {
      for (uint8_t& element : row) element *= random.below(5) / 3;
    }
    regular += check_elimination(rows) ? 1 : 0;
  }
  CHECK(regular > 40);
  CHECK(regular < 160);
}

}  // namespace pqsig::test
