// SDitH's kernels, at the sizes of one repetition of sdith3-short, and of one chunk of the code.
#include "harness.h"
#include "schemes/sdith/keys.h"

namespace pqsig::bench {
namespace {

using namespace detail::sdith;

constexpr Shape kShape = kShort.shape;
constexpr size_t kLeaves = size_t{1} << kShape.index_bits;

const bool kRegistered = [] {
  add_kernel("aes-nodes-2048", [] {
    return [seeds = std::vector<Block>(3 * kLeaves)]() mutable {
      kernels::seed_tree().expand_nodes(seeds.data(), kLeaves, Block{}, &seeds[kLeaves]);
    };
  });
  add_kernel("aes-leaves-2048", [] {
    return [seeds = std::vector<Block>(3 * kLeaves)]() mutable {
      std::array<Tape, kShape.index_bits> planes{};
      Tape sum{};
      kernels::seed_tree().expand_leaves({seeds.data(), 1, kShape.index_bits, Block{}, Block{}},
                                         &seeds[kLeaves], sum, planes.data());
    };
  });
  add_kernel("gf128-weigh-47", [] {
    return
        [groups = std::vector<ColumnGroup>(kChunkGroups), sums = std::vector<Block>(kChunkGroups)]() mutable {
          kernels::gf128().weigh_groups(groups.data(), kChunkGroups, {}, sums.data());
        };
  });
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
