// Sixteen-byte blocks for tests.
#pragma once

#include <vector>

#include "kernels/block.h"
#include "support/support.h"

namespace pqsig::test {

using Blocks = std::vector<kernels::Block>;

inline Blocks random_blocks(SeededRandom& random, size_t count) {
  Blocks blocks(count);
  for (kernels::Block& block : blocks) block = kernels::Block{random.next(), random.next()};
  return blocks;
}

// Of a block, or of an array or vector of them.
inline std::string blocks_hex(kernels::Block block) {
  return to_hex({reinterpret_cast<const uint8_t*>(&block), sizeof block});
}

template <class Container>
std::string blocks_hex(const Container& blocks) {
  return to_hex({reinterpret_cast<const uint8_t*>(blocks.data()), blocks.size() * sizeof(blocks[0])});
}

}  // namespace pqsig::test
