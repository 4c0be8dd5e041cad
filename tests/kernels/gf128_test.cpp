#include "kernels/gf128.h"

#include <algorithm>

#include "support/blocks.h"
#include "support/catch.h"
#include "support/kernel_forms.h"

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
  for_each_kernel_form([&] {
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

TEST_CASE("GF(2^128) sums over column groups equal sums of products", "[kernels][sdith][kat]") {
  constexpr size_t kCount = 9;
  const Blocks words = samples(2, kCount * kernels::kGroupWords / 2);
  const auto word = [&](size_t g, size_t w) {
    return Block{words[(g * kernels::kGroupWords + w) / 2][w % 2], 0};
  };
  kernels::GroupWeights weights;
  std::copy_n(samples(3, weights.size()).begin(), weights.size(), weights.begin());
  const kernels::Gf128Quad fold_weights{weights[0], weights.back(), weights[1], weights[2]};

  std::vector<kernels::ColumnGroup> groups(kCount);
  Blocks expected_sums(kCount);
  std::vector<Blocks> expected_folds(kernels::kGroupColumns, Blocks(kCount));
  for (size_t g = 0; g < kCount; ++g) {
    std::copy_n(&words[g * groups[g].words.size()], groups[g].words.size(), groups[g].words.begin());
    for (size_t w = 0; w < kernels::kGroupWords; ++w) {
      expected_sums[g] ^= plain_product(weights[w], word(g, w));
      const size_t k = w % kernels::kColumnWords;
      const Block element = k % 2 == 0 ? word(g, w) : Block{0, word(g, w)[0]};
      expected_folds[w / kernels::kColumnWords][g] ^= plain_product(fold_weights[k / 2], element);
    }
  }
  for_each_kernel_form([&] {
    kernels::gf128().prepare_groups(groups.data(), kCount);
    Blocks results = samples(4, kCount);
    for_each_kernel_form([&] {  // A loaded key may outlive its back end.
      kernels::gf128().weigh_groups(groups.data(), kCount, weights, results.data());
      CHECK(blocks_hex(results) == blocks_hex(expected_sums));
    });
    for (size_t q = 0; q < kernels::kGroupColumns; ++q) {
      kernels::GroupMasks masks{};
      masks[q] = ~Block{};
      kernels::gf128().fold_masked(groups.data(), kCount, masks, fold_weights, results.data());
      CHECK(blocks_hex(results) == blocks_hex(expected_folds[q]));
    }
  });
}

TEST_CASE("GF(2^128) weighted differences equal sums of products", "[kernels][sdith][kat]") {
  constexpr size_t kCount = 9;
  const Blocks members = samples(5, 4 * kCount);
  const Blocks values = samples(6, 6);
  for (const Block* weights : {&values[0], &values[3]}) {
    Blocks expected = samples(7, kCount);
    for (size_t g = 0; g < kCount; ++g) {
      for (size_t q = 1; q < 4; ++q)
        expected[g] ^= plain_product(weights[q - 1], members[4 * g + q] ^ members[4 * g]);
    }
    for_each_kernel_form([&] {
      Blocks sums = samples(7, kCount);
      kernels::gf128().add_differences(members.data(), kCount, {weights[0], weights[1], weights[2]},
                                       sums.data());
      CHECK(blocks_hex(sums) == blocks_hex(expected));
    });
  }
}

}  // namespace pqsig::test
