// The matrix policy: a key's linear code over GF(2) or GF(256), given by the r by k matrix R.
#pragma once

#include "pqsig/schemes/zk_policy.h"
#include "schemes/zk/rows.h"

namespace pqsig::detail::zk {

class Code {
 public:
  Code(const Params& set, ByteView seed);

  // out = H(x) = x[0..r) + R x[r..n)
  void syndromes(const Selection& rows, Rows x, Rows out) const;
  // out += G(a), which is a followed by R a
  void add_codewords(const Selection& rows, Rows a, Rows out) const;

  // The memory that R takes. A structured one keeps the first row of each block and no more.
  size_t matrix_bytes() const { return stored_.size(); }

 private:
  // Adds R x[from..from + k) to out[to..to + r).
  void add_products(const Selection& rows, Rows x, size_t from, Rows out, size_t to) const;
  // Each sets `count` rows of `sums`, which start as zeros, to R times those of `inputs`.
  void multiply_bytes(size_t count, Rows inputs, Rows sums) const;
  void multiply_bits_by_masks(size_t count, Rows inputs, Rows sums) const;
  void multiply_bits_by_tables(size_t count, Rows inputs, Rows sums) const;

  size_t stripes() const { return ceil_div(set_.k, set_.block()); }
  // One block's width of columns, each `stride_` bytes apart. A structured R builds them in `scratch`.
  const uint8_t* stripe(size_t index, AlignedVector<uint8_t>& scratch) const;

  Params set_;
  size_t stride_;
  AlignedVector<uint8_t> stored_;
};

}  // namespace pqsig::detail::zk
