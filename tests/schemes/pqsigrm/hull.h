// Ranks and hulls of pqsigRM's codes.
#pragma once

#include "schemes/pqsigrm/generator.h"

namespace pqsig::test::pqsigrm {

using namespace detail::pqsigrm;
using Rows = std::vector<Word>;

inline Rows rows_of(const Matrix& matrix) {
  Rows rows;
  for (size_t i = 0; i < matrix.rows(); ++i) rows.push_back(matrix.row(i));
  return rows;
}

inline Matrix matrix_of(const Rows& rows, size_t n) {
  Matrix matrix(rows.size(), n);
  for (size_t i = 0; i < rows.size(); ++i) matrix.set_row(i, rows[i]);
  return matrix;
}

inline size_t rank_of(const Rows& rows, size_t n) { return matrix_of(rows, n).reduce().size(); }

// The hull is the intersection of a code and its dual, so its own dual is their sum.
inline Rows dual_of_hull(const Rows& generator, size_t n) {
  Matrix matrix = matrix_of(generator, n);
  const Positions pivots = matrix.reduce();
  Rows both(n);
  for (size_t column = 0; column < n; ++column) add_bit(both[column], column, 1);
  for (size_t i = 0; i < pivots.size(); ++i) {
    both[pivots[i]] = matrix.row(i);
    for_each_one(matrix.row(i),
                 [&](size_t column) { add_bit(both[column], pivots[i], column != pivots[i]); });
  }
  return both;
}

inline size_t hull_dimension(const Rows& generator, size_t n) {
  return n - rank_of(dual_of_hull(generator, n), n);
}

inline Word in_public_order(const Code& code, const Word& word) {
  Word permuted{};
  for (size_t j = 0; j < code.order.size(); ++j) add_bit(permuted, j, bit_at(word, code.order[j]));
  return permuted;
}

// By how many dimensions the hull exceeds its part in RM(order, m). The dual of that part is the hull's dual
// plus RM(m - order - 1, m), which the monomials of low degree span.
inline size_t hull_dimension_outside_rm(const Code& code, size_t order) {
  const size_t n = code.params.n();
  Rows dual = dual_of_hull(rows_of(generator_matrix(code)), n);
  const size_t before = rank_of(dual, n);
  for (size_t monomial = 0; monomial < n; ++monomial) {
    if (ones_in(monomial) > code.params.m - order - 1) continue;
    Word word{};
    for (size_t point = 0; point < n; ++point) add_bit(word, point, (point & monomial) == monomial);
    dual.push_back(in_public_order(code, word));
  }
  return rank_of(dual, n) - before;
}

}  // namespace pqsig::test::pqsigrm
