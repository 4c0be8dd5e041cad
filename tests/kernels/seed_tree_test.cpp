#include "kernels/seed_tree.h"

#include "support/aes.h"
#include "support/blocks.h"
#include "support/catch.h"
#include "support/kernel_forms.h"

namespace pqsig::test {

using kernels::advanced;
using kernels::Block;
using kernels::Tape;

TEST_CASE("the tree's nodes equal OpenSSL's AES", "[kernels][sdith][kat]") {
  SeededRandom random(1);
  for (const size_t count : {0, 1, 7, 8, 9, 128, 261}) {
    CAPTURE(count);
    const Blocks seeds = random_blocks(random, count);
    const Block counter{random.next() / 2, random.next()};
    Blocks expected(2 * count + 1);  // The last must stay untouched.
    for (size_t i = 0; i < 2 * count; ++i) expected[i] = openssl_aes(seeds[i / 2], advanced(counter, i));
    for_each_kernel_form([&] {
      Blocks children(expected.size());
      kernels::seed_tree().expand_nodes(seeds.data(), count, counter, children.data());
      CHECK(blocks_hex(children) == blocks_hex(expected));
    });
  }
}

TEST_CASE("the tree's leaves equal OpenSSL's AES summed by Gray code", "[kernels][sdith][kat]") {
  SeededRandom random(2);
  for (const size_t index_bits : {7, 9}) {
    const size_t stride = index_bits - 6;
    const Blocks seeds = random_blocks(random, stride << index_bits);
    const kernels::Leaves leaves{seeds.data(), stride, index_bits, Block{random.next() / 2, random.next()},
                                 Block{random.next() / 2, random.next()}};
    Blocks expected_commitments;
    std::vector<Tape> expected_sums(index_bits + 1);  // The planes, then the total.
    for (size_t i = 0; i < leaves.count(); ++i) {
      const Block seed = seeds[i * stride];
      for (size_t b = 0; b < 2; ++b) {
        expected_commitments.push_back(
            openssl_aes(seed, advanced(leaves.commitment_counter, 2 * i * stride + b)));
      }
      const size_t members = (i ^ i >> 1) | leaves.count();
      for (size_t b = 0; b < kernels::kTapeBlocks; ++b) {
        const Block block = openssl_aes(seed, advanced(leaves.tape_counter, b));
        for (size_t bit = 0; bit <= index_bits; ++bit) {
          if ((members >> bit & 1) != 0) expected_sums[bit][b] ^= block;
        }
      }
    }
    for_each_kernel_form([&] {
      Blocks commitments(expected_commitments.size());
      std::vector<Tape> sums(expected_sums.size());
      kernels::seed_tree().expand_leaves(leaves, commitments.data(), sums.back(), sums.data());
      CHECK(blocks_hex(commitments) == blocks_hex(expected_commitments));
      CHECK(blocks_hex(sums) == blocks_hex(expected_sums));
    });
  }
}

TEST_CASE("AES instructions run exactly where the back end and the processor allow",
          "[kernels][sdith][kat]") {
  for_each_kernel_form([] {
    const bool allowed =
        kernels::active_backend() != kernels::Backend::kPortable && kernels::has_aes_and_clmul();
    CHECK((&kernels::seed_tree() != &kernels::kSeedTreePortable) == allowed);
#if defined(__x86_64__)
    CHECK((&kernels::seed_tree() == &kernels::kSeedTreeVaes) ==
          (allowed && kernels::has_wide_aes_and_clmul()));
#endif
  });
}

}  // namespace pqsig::test
