// GF(256) the slow and obvious way, sharing no code with the library.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "pqsig/bytes.h"

namespace pqsig::test::oracle {

inline uint8_t multiply(uint8_t left, uint8_t right) {
  static const Bytes products = [] {
    Bytes table(65536);
    for (unsigned pair = 0; pair < table.size(); ++pair) {
      unsigned product = 0;
      for (unsigned bit = 0; bit < 8; ++bit) product ^= (pair >> bit & 1) * (pair >> 8 << bit);
      for (unsigned bit = 14; bit >= 8; --bit) product ^= (product >> bit & 1) * (0x11bU << (bit - 8));
      table[pair] = static_cast<uint8_t>(product);
    }
    return table;
  }();
  return products[left * 256U + right];
}

inline uint8_t inverse(uint8_t value) {
  uint8_t candidate = 255;
  while (candidate != 0 && multiply(value, candidate) != 1) --candidate;
  return candidate;
}

// Rows [A | B] become [I | A^-1 B]; nothing if A is singular.
inline std::optional<std::vector<Bytes>> eliminate(std::vector<Bytes> rows) {
  for (size_t i = 0; i < rows.size(); ++i) {
    size_t found = i;
    while (found < rows.size() && rows[found][i] == 0) ++found;
    if (found == rows.size()) return std::nullopt;
    std::swap(rows[i], rows[found]);
    const uint8_t scale = inverse(rows[i][i]);
    for (uint8_t& element : rows[i]) element = multiply(element, scale);
    for (size_t row = 0; row < rows.size(); ++row) {
      const uint8_t factor = row == i ? 0 : rows[row][i];
      for (size_t k = 0; k < rows[i].size(); ++k) rows[row][k] ^= multiply(factor, rows[i][k]);
    }
  }
  return rows;
}

// `right` may be longer.
inline uint8_t dot(const Bytes& left, const Bytes& right) {
  uint8_t sum = 0;
  for (size_t i = 0; i < left.size(); ++i) sum ^= multiply(left[i], right[i]);
  return sum;
}

inline std::optional<Bytes> solve(std::vector<Bytes> rows, const Bytes& target) {
  for (size_t i = 0; i < rows.size(); ++i) rows[i].push_back(target[i]);
  const auto reduced = eliminate(std::move(rows));
  if (!reduced) return std::nullopt;
  Bytes solution;
  for (const Bytes& row : *reduced) solution.push_back(row.back());
  return solution;
}

// Quadratic forms, given as every equation's coefficient of x[i] x[j] for each i <= j in turn.
inline Bytes evaluate(const Bytes& cells, size_t equations, const Bytes& x) {
  Bytes value(equations);
  const uint8_t* coefficient = cells.data();
  for (size_t i = 0; i < x.size(); ++i) {
    for (size_t j = i; j < x.size(); ++j) {
      const uint8_t monomial = multiply(x[i], x[j]);
      for (uint8_t& sum : value) sum ^= multiply(monomial, *coefficient++);
    }
  }
  return value;
}

}  // namespace pqsig::test::oracle
