#include "schemes/mq/quadratic_map.h"

#include <algorithm>

#include "pqsig/schemes/mq_policy.h"

namespace pqsig::detail::mq {

using kernels::gf256_padded;
using kernels::kGf256Block;

QuadraticMap::QuadraticMap(size_t variables, size_t equations)
    : variables_(variables), equations_(equations) {
  size_t size = 0;
  for (size_t first = 0; first < variables; first += kBandRows) {
    const size_t skipped = first * equations / kGf256Block * kGf256Block;
    bands_.push_back({size, skipped, gf256_padded(variables * equations) - skipped});
    size += bands_.back().height * std::min(kBandRows, variables - first);
  }
  bytes_.resize(size + kGf256Block);  // A kernel may read a whole block from the last cell.
}

size_t QuadraticMap::elements() const { return monomials(variables_) * equations_; }

size_t QuadraticMap::row_offset(size_t i) const {
  const Band& band = bands_[i / kBandRows];
  return band.offset + i % kBandRows * band.height + i * equations_ - band.skipped;
}

kernels::Gf256Columns QuadraticMap::band_rows(size_t band) const {
  const size_t height = bands_[band].height;
  return {&bytes_[bands_[band].offset], height, std::min(kBandRows, variables_ - band * kBandRows), height};
}

void QuadraticMap::copy_rows(size_t first, ByteView cells) {
  for (size_t i = first; i < variables_; ++i) {
    const MutableBytes out = row(i);
    std::copy_n(cells.first(out.size()).begin(), out.size(), out.begin());
    cells = cells.subspan(out.size());
  }
}

// First x^T U, a row of cells, and then its product with x.
void QuadraticMap::add_value(uint8_t* sum, const PreparedVector& point) const {
  SecretVector<uint8_t> cells(variables_ * equations_ + kGf256Block);
  for (size_t band = 0; band < bands_.size(); ++band) {
    point.add_product(&cells[bands_[band].skipped], band_rows(band), band * kBandRows);
  }
  point.add_product(sum, {cells.data(), equations_, variables_, equations_});
}

Gf256Matrix QuadraticMap::transposed_times(const Gf256Matrix& basis) const {
  // B^T U first, since that adds whole rows of U.
  Gf256Matrix left = Gf256Matrix::padded(variables_ * equations_, basis.width());
  for (size_t band = 0; band < bands_.size(); ++band) {
    kernels::gf256().add_products(left.vectors().from(bands_[band].skipped), band_rows(band),
                                  basis.vectors().from(band * kBandRows), basis.width());
  }
  Gf256Matrix result = Gf256Matrix::padded(basis.width() * equations_, variables_);
  for (size_t i = 0; i < variables_; ++i) {
    for (size_t k = 0; k < basis.width(); ++k) {
      std::copy_n(&left.column(k)[i * equations_], equations_, &result.column(i)[k * equations_]);
    }
  }
  return result;
}

Gf256Matrix folded_product(const Gf256Matrix& basis, const Gf256Matrix& rows, size_t equations) {
  const Gf256Matrix square = product(rows.columns(), basis);
  const auto cell = [&](size_t i, size_t j) { return square.column(i).subspan(j * equations, equations); };
  Gf256Matrix triangle(equations, monomials(basis.width()));
  for (size_t i = 0, index = 0; i < basis.width(); ++i) {
    for (size_t j = i; j < basis.width(); ++j, ++index) {
      std::copy_n(cell(i, j).begin(), equations, triangle.column(index).begin());
      if (j != i) add_to(triangle.column(index), cell(j, i));
    }
  }
  return triangle;
}

}  // namespace pqsig::detail::mq
