// Schoolbook linear algebra over GF(256). It also serves GF(2), which is the subfield of 0 and 1.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "base/buffer.h"
#include "kernels/gf256.h"

namespace pqsig::test::linear {

using Vector = Bytes;
using Matrix = std::vector<Vector>;  // Its rows. A subspace is a matrix whose rows are a basis.

inline void add_scaled(Vector& sum, const Vector& term, uint8_t scalar) {
  if (scalar != 0) kernels::gf256().add_scaled(sum.data(), term.data(), scalar, term.size());
}

// In characteristic 2 this also subtracts.
inline Vector plus(Vector sum, const Vector& term) {
  add_scaled(sum, term, 1);
  return sum;
}

inline Vector scaled(const Vector& vector, uint8_t scalar) {
  Vector result(vector.size());
  add_scaled(result, vector, scalar);
  return result;
}

inline size_t weight(const Vector& vector) {
  return vector.size() - std::count(vector.begin(), vector.end(), 0);
}

inline Vector times(const Vector& row, const Matrix& matrix) {
  Vector sum(matrix.front().size());
  for (size_t i = 0; i < matrix.size(); ++i) add_scaled(sum, matrix[i], row[i]);
  return sum;
}

inline Matrix times(Matrix left, const Matrix& right) {
  for (Vector& row : left) row = times(row, right);
  return left;
}

inline Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.front().size(), Vector(matrix.size()));
  for (size_t i = 0; i < matrix.size(); ++i) {
    for (size_t j = 0; j < result.size(); ++j) result[j][i] = matrix[i][j];
  }
  return result;
}

inline Matrix identity(size_t size) {
  Matrix matrix(size, Vector(size));
  for (size_t i = 0; i < size; ++i) matrix[i][i] = 1;
  return matrix;
}

// Gaussian elimination, done once, for all questions of the form x M = y.
class Elimination {
 public:
  explicit Elimination(const Matrix& matrix) : height_(matrix.size()), width_(matrix.front().size()) {
    for (size_t i = 0; i < height_; ++i) {
      Vector row = reduced(matrix[i]);
      row[width_ + i] = 1;
      const size_t column = first_nonzero(row);
      if (column < width_) {
        pivots_.emplace_back(column, scaled(row, kernels::gf256_inverse(row[column])));
      } else {
        kernel_.push_back(record_of(row));
      }
    }
  }

  // The space of all x with x M = 0.
  const Matrix& kernel() const { return kernel_; }

  std::optional<Vector> solve(const Vector& y) const {
    const Vector rest = reduced(y);
    if (first_nonzero(rest) < width_) return std::nullopt;
    return record_of(rest);
  }

 private:
  static size_t first_nonzero(const Vector& row) {
    return std::find_if(row.begin(), row.end(), [](uint8_t entry) { return entry != 0; }) - row.begin();
  }

  // What the pivots leave of `row`, and then a record of which rows of M were added to it.
  Vector reduced(Vector row) const {
    row.resize(width_ + height_);
    for (const auto& [column, pivot] : pivots_) add_scaled(row, pivot, row[column]);
    return row;
  }
  Vector record_of(const Vector& row) const { return copy_of(ByteView(row).last(height_)); }

  size_t height_;
  size_t width_;
  std::vector<std::pair<size_t, Vector>> pivots_;
  Matrix kernel_;
};

inline std::optional<Matrix> inverse(const Matrix& square) {
  const Elimination elimination(square);
  if (!elimination.kernel().empty()) return std::nullopt;
  Matrix rows = identity(square.size());
  for (Vector& row : rows) row = elimination.solve(row).value();
  return rows;
}

}  // namespace pqsig::test::linear
