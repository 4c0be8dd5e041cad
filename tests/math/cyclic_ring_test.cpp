#include "math/cyclic_ring.h"

#include <algorithm>

#include "kernels/gf256_oracle.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

std::vector<Bytes> circulant(Bytes row) {
  std::vector<Bytes> rows;
  while (rows.size() < row.size()) {
    rows.push_back(row);
    std::rotate(row.begin(), row.end() - 1, row.end());
  }
  return rows;
}

// Returns whether the system was regular.
bool check_against_elimination(const Bytes& first_row, SeededRandom& random) {
  const CyclicRing ring(first_row.size());
  const Bytes target = random.bytes(first_row.size());
  const auto expected = oracle::solve(circulant(first_row), target);
  for_each_backend([&] {
    Bytes solution(target.size());
    REQUIRE(ring.solve(first_row.data(), target.data(), solution.data()) == expected.has_value());
    if (expected) REQUIRE(solution == *expected);
  });
  return expected.has_value();
}

// A random multiple of `factor`, modulo x^n - 1.
Bytes random_multiple(Bytes factor, size_t n, SeededRandom& random) {
  factor.resize(n);
  const Bytes other = random.bytes(n);
  Bytes product(n);
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = 0; j < n; ++j) product[(i + j) % n] ^= oracle::multiply(factor[i], other[j]);
  }
  return product;
}

// The coefficients of x^0, x^1, ... from the exponents that have a 1.
Bytes binary_polynomial(std::initializer_list<size_t> exponents) {
  Bytes coefficients(std::max(exponents) + 1);
  for (const size_t exponent : exponents) coefficients[exponent] = 1;
  return coefficients;
}

// Over GF(256), the polynomial 1 + x + ... + x^(p-1) has two factors for p = 19 and 23. The sum of x^k over
// the squares k modulo p is constant on the roots of each, so adding that constant gives a multiple of one.
Bytes squares_plus(size_t prime, uint8_t constant) {
  Bytes coefficients(prime);
  for (size_t k = 1; k < prime; ++k) coefficients[k * k % prime] = 1;
  coefficients[0] = constant;
  return coefficients;
}

// x^2 + x + 1 = (x + w)(x + w^2).
constexpr uint8_t kCubeRoot = 0xbc;
constexpr uint8_t kOtherCubeRoot = 0xbd;

}  // namespace

TEST_CASE("circulant inversion agrees with elimination at every supported size", "[kat][mq]") {
  SeededRandom random(1);
  for (const size_t n : {3, 5, 6, 7, 9, 10, 11, 13, 14, 17, 18, 19, 22, 23, 25, 26, 27, 29, 31}) {
    CAPTURE(n);
    size_t regular = 0;
    for (size_t trial = 0; trial < 10; ++trial) regular += check_against_elimination(random.bytes(n), random);
    CHECK(regular >= 8);
    CHECK_FALSE(check_against_elimination(Bytes(n), random));
  }
}

TEST_CASE("circulant inversion agrees with elimination on random and binary rows", "[mq]") {
  SeededRandom random(2);
  for (const size_t n : {18, 19, 23}) {
    CAPTURE(n);
    size_t singular = 0;
    for (size_t trial = 0; trial < 1000; ++trial) {
      Bytes row = random.bytes(n);
      if (trial % 2 == 0) {
        for (uint8_t& element : row) element &= 1;  // Singular at least half the time.
      }
      singular += !check_against_elimination(row, random);
    }
    CHECK(singular > 200);
    CHECK(singular < 500);
  }
}

TEST_CASE("circulant inversion reports a multiple of each factor of the modulus", "[kat][mq]") {
  REQUIRE(oracle::multiply(kCubeRoot, kCubeRoot) == kOtherCubeRoot);
  const std::vector<std::pair<size_t, Bytes>> factors{
      {18, {1, 1}},
      {18, {kCubeRoot, 1}},
      {18, {kOtherCubeRoot, 1}},
      {18, {kCubeRoot, 0, 0, 1}},
      {18, {kOtherCubeRoot, 0, 0, 1}},
      {19, {1, 1}},
      {19, squares_plus(19, kCubeRoot)},
      {19, squares_plus(19, kOtherCubeRoot)},
      {23, {1, 1}},
      {23, binary_polynomial({0, 2, 4, 5, 6, 10, 11})},  // The generators of the two Golay codes.
      {23, binary_polynomial({0, 1, 5, 6, 7, 9, 11})},
  };
  SeededRandom random(3);
  for (const auto& entry : factors) {
    CAPTURE(entry.first, entry.second);
    for (size_t trial = 0; trial < 5; ++trial) {
      CHECK_FALSE(check_against_elimination(random_multiple(entry.second, entry.first, random), random));
    }
  }
}

TEST_CASE("circulant inversion refuses sizes that its method does not cover", "[mq]") {
  for (const size_t n : {0, 1, 2, 4, 12, 15, 21, 30, 32, 37}) {
    CAPTURE(n);
    CHECK_THROWS_AS(CyclicRing(n), std::logic_error);
  }
}

}  // namespace pqsig::test
