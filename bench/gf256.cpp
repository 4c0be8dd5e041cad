// The kernels run in constant time, so the values of the elements do not matter.
#include "kernels/gf256.h"

#include "base/buffer.h"
#include "harness.h"

namespace pqsig::bench {
namespace {

using Elements = AlignedVector<uint8_t>;
using kernels::gf256;

void add_product(size_t height, size_t columns, size_t batch) {
  const std::string shape = std::to_string(height) + "x" + std::to_string(columns);
  add_kernel("gf256-product-" + shape + "-batch-" + std::to_string(batch), [=] {
    const size_t stride = kernels::gf256_padded(height);
    return [=, matrix = Elements(stride * columns), vectors = Elements(columns * batch),
            sums = Elements(stride * batch)]() mutable {
      gf256().add_products({sums.data(), stride}, {matrix.data(), height, columns, stride},
                           {vectors.data(), columns}, batch);
    };
  });
}

void add_solve(size_t size) {
  add_kernel("gf256-solve-" + std::to_string(size), [=] {
    return [=, rows = Elements(size * size), vector = Elements(size)]() mutable {
      gf256().solve(rows.data(), size, {vector.data(), 0}, 1);
    };
  });
}

const bool kRegistered = [] {
  add_product(128, 128, 128);
  add_product(2025, 74, 1);
  for (const size_t size : {19, 45, 96}) add_solve(size);
  add_kernel("gf256-multiply-each-256", [] {
    return [left = Elements(256), right = Elements(256)]() mutable {
      gf256().multiply_each(left.data(), left.data(), right.data(), left.size());
    };
  });
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
