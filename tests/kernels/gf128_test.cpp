#include "kernels/gf128.h"

#include <cstring>

#include "support/blocks.h"
#include "support/catch.h"

namespace pqsig::test {
namespace {

using kernels::Block;

// By shifts and additions, one bit at a time.
Block plain_product(Block left, Block right) {
  Block sum{};
  for (size_t bit = 0; bit < 128; ++bit) {
    if ((right[bit / 64] >> (bit % 64) & 1) != 0) sum ^= left;
    left = Block{left[0] << 1 ^ (left[1] >> 63) * 0x87, left[1] << 1 | left[0] >> 63};
  }
  return sum;
}

// All ones give an integer multiplier its longest carries.
Blocks samples(uint64_t seed, size_t count) {
  SeededRandom random(seed);
  Blocks blocks = random_blocks(random, count - 4);
  blocks.insert(blocks.end(), {Block{}, Block{1, 0}, Block{0, uint64_t{1} << 63}, ~Block{}});
  return blocks;
}

}  // namespace

TEST_CASE("GF(2^128) products equal shifts and additions", "[kernels][sdith][kat]") {
  const Blocks values = samples(1, 16);
  for_each_backend([&] {
    for (const Block left : values) {
      for (const Block right : values) {
        CHECK(blocks_hex(kernels::gf128().multiply(left, right)) == blocks_hex(plain_product(left, right)));
      }
    }
  });
  for (const Block value : values) {
    CHECK(blocks_hex(kernels::times_x<1>(value)) == blocks_hex(plain_product(value, Block{2, 0})));
    CHECK(blocks_hex(kernels::times_x<57>(value)) == blocks_hex(plain_product(value, Block{1ULL << 57, 0})));
  }
}

TEST_CASE("GF(2^128) folds and differences equal sums of products", "[kernels][sdith][kat]") {
  constexpr size_t kCount = 21;
  const Blocks members = samples(2, 4 * kCount);
  const Blocks weights = samples(3, 8);
  std::vector<kernels::Gf128Quad> columns(kCount);
  for (size_t i = 0; i < kCount; ++i) std::memcpy(columns[i].data(), &members[4 * i], kernels::kFoldedBytes);

  for (const Block* w : {&weights[0], &weights[4]}) {
    Blocks expected_folds(kCount);
    Blocks expected_sums = samples(4, kCount);
    for (size_t i = 0; i < kCount; ++i) {
      for (size_t k = 0; k < 4; ++k) {
        expected_folds[i] ^= plain_product(w[k], columns[i][k]);
        expected_sums[i] ^= plain_product(w[k], members[4 * i + k] ^ members[4 * i]);
      }
    }
    for_each_backend([&] {
      Blocks folds = samples(5, kCount);
      kernels::gf128().fold(columns.data(), kCount, {w[0], w[1], w[2], w[3]}, folds.data());
      CHECK(blocks_hex(folds) == blocks_hex(expected_folds));
      Blocks sums = samples(4, kCount);
      kernels::gf128().add_differences(members.data(), kCount, {w[1], w[2], w[3]}, sums.data());
      CHECK(blocks_hex(sums) == blocks_hex(expected_sums));
    });
  }
}

}  // namespace pqsig::test
