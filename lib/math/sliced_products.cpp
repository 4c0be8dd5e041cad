#include "math/sliced_products.h"

#include "math/bit_vector.h"

namespace pqsig {
namespace {

using kernels::kSliceLanes;
using kernels::Slice;

// A table holds every sum of so many entries. With more, making the tables costs more than they save.
constexpr size_t kTableBits = 7;
constexpr size_t kTableSize = size_t{1} << kTableBits;
constexpr size_t kTables = ceil_div(SlicedProducts::kColumnsAtOnce, kTableBits);

template <class Entry>
Entry sum_of(const Entry& left, const Entry& right) {
  Entry sum;
  for (size_t i = 0; i < sum.slices.size(); ++i) sum.slices[i] = left.slices[i] ^ right.slices[i];
  return sum;
}

Span<const MutableBytes> group_of(Span<const MutableBytes> vectors, size_t group) {
  const size_t first = group * kSliceLanes;
  return vectors.subspan(first, std::min(kSliceLanes, vectors.size() - first));
}

}  // namespace

SlicedProducts::SlicedProducts(Span<const MutableBytes> vectors, size_t height_bytes)
    : inputs_(8 * vectors[0].size()),
      sums_(8 * height_bytes),
      tables_(kTables * kTableSize),
      slices_(std::max(inputs_.size(), sums_.size())) {
  for (size_t group = 0; group < ceil_div(vectors.size(), kSliceLanes); ++group) {
    slice_bits(group_of(vectors, group), slices_);
    for (size_t j = 0; j < inputs_.size(); ++j) inputs_[j].slices.at(group) = slices_[j];
  }
}

void SlicedProducts::add_columns(size_t first, Span<const ByteView> columns) {
  const Span<const Entry> inputs = Span<const Entry>(inputs_).subspan(first, kColumnsAtOnce);
  Entry* const tables = tables_.data();
  for (size_t j = 0; j < kColumnsAtOnce; ++j) {
    Entry* const table = tables + j / kTableBits * kTableSize;
    const size_t filled = size_t{1} << (j % kTableBits);
    const Entry input = inputs[j];
    for (size_t i = 0; i < filled; ++i) table[filled + i] = sum_of(table[i], input);
  }

  slice_bits(columns, slices_);  // Each slice is now a row of these columns.
  for (size_t i = 0; i < sums_.size(); ++i) {
    const Slice row = slices_[i];
    Entry sum = sums_[i];
    for (size_t t = 0; t < kTables; ++t) {
      sum = sum_of(sum, tables[t * kTableSize + (row >> (t * kTableBits)) % kTableSize]);
    }
    sums_[i] = sum;
  }
}

void SlicedProducts::finish(Span<const MutableBytes> products) {
  for (size_t group = 0; group < ceil_div(products.size(), kSliceLanes); ++group) {
    for (size_t i = 0; i < sums_.size(); ++i) slices_[i] = sums_[i].slices.at(group);
    unslice_bits(slices_, group_of(products, group));
  }
}

}  // namespace pqsig
