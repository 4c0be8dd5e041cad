#include "schemes/mq/oil_terms.h"

#include <algorithm>

namespace pqsig::detail::mq {

template <size_t kCopies>
BlockOil<kCopies>::BlockOil(LayerShape shape, Shake& stream)
    : size_(shape.oil / kCopies), terms_(Gf256Matrix::squeezed(size_ * size_, shape.known, stream)) {}

template <size_t kCopies>
bool BlockOil<kCopies>::solve_in_place(MutableBytes values, const PreparedVector& point) const {
  const size_t block_bytes = kernels::gf256_padded(size_ * size_);
  const size_t row_bytes = kernels::gf256_padded(size_ + kCopies);
  SecretVector<uint8_t> work(block_bytes + size_ * row_bytes);
  const kernels::Gf256Vectors<uint8_t> rows{&work[block_bytes], row_bytes};
  point.add_product(work.data(), terms_.columns());
  for (size_t i = 0; i < size_; ++i) {
    std::copy_n(&work[i * size_], size_, rows[i]);
    for (size_t copy = 0; copy < kCopies; ++copy) rows[i][size_ + copy] = values[copy * size_ + i];
  }
  const bool regular = kernels::gf256().eliminate(rows, size_);
  for (size_t i = 0; i < size_; ++i) {
    for (size_t copy = 0; copy < kCopies; ++copy) values[copy * size_ + i] = rows[i][size_ + copy];
  }
  return regular;
}

template <size_t kCopies>
void BlockOil<kCopies>::copy_cell(MutableBytes out, size_t i, size_t k) const {
  const size_t first = k / size_ * size_;
  std::fill(out.begin(), out.end(), 0);
  for (size_t e = 0; e < size_; ++e) out[first + e] = terms_.column(i)[e * size_ + k - first];
}

template class BlockOil<1>;
template class BlockOil<2>;

CirculantOil::CirculantOil(LayerShape shape, Shake& stream)
    : ring_(shape.oil), terms_(Gf256Matrix::squeezed(shape.oil, shape.known, stream)) {}

bool CirculantOil::solve_in_place(MutableBytes values, const PreparedVector& point) const {
  Wiped<std::array<uint8_t, kernels::kGf256Block>> first_row{};
  point.add_product(first_row.data(), terms_.columns());
  return ring_.solve(first_row.data(), values.data(), values.data());
}

void CirculantOil::copy_cell(MutableBytes out, size_t i, size_t k) const {
  for (size_t e = 0; e < out.size(); ++e) out[e] = terms_.column(i)[e <= k ? k - e : k + out.size() - e];
}

}  // namespace pqsig::detail::mq
