#include "schemes/zk/permutation.h"

#include <algorithm>

#include "base/ct.h"
#include "kernels/sort.h"
#include "pqsig/error.h"

namespace pqsig::detail::zk {
namespace {

using kernels::Direction;
using kernels::kSliceLanes;
using kernels::kSortLanes;
using kernels::Slice;

// The work area for up to 32 permutations at a time.
class Batch {
 public:
  Batch(const Params& set, const PermutationSeeds& seeds, Span<const Move> replayed)
      : set_(set),
        seeds_(seeds),
        network_(set.n),
        words_(kSortLanes * network_.wires()),
        work_(network_.wires()),
        payload_(network_.wires()),
        slices_(network_.wires() * set.element_bits()),
        swaps_(replayed.empty() ? 0 : network_.comparators()) {}

  // Draws the permutations of these rows. `carried`, if present, holds bit vectors that ride on the keys.
  void draw(Span<const size_t> rows, Rows carried) {
    rows_ = rows;
    if (carried.width() > 0) slice_bits(lanes_of(carried), payload_);
    for (size_t first = 0; first < rows.size(); first += kSortLanes) {
      sort_group(first / kSortLanes, rows.subspan(first, std::min(kSortLanes, rows.size() - first)));
    }
    if (carried.width() > 0) unslice_bits(slices_, lanes_of(carried));
  }

  void replay(const Move& move) {
    const auto [vectors, direction] = move;
    const kernels::SortKernels& kernel = kernels::sorting();
    slice_bits(lanes_of(vectors), slices_);
    (set_.element_bits() == 1 ? kernel.replay_bits : kernel.replay_bytes)(network_, swaps_.data(), direction,
                                                                          slices_.data());
    unslice_bits(slices_, lanes_of(vectors));
  }

 private:
  Span<const MutableBytes> lanes_of(Rows vectors) {
    for (size_t lane = 0; lane < rows_.size(); ++lane) lanes_[lane] = vectors[rows_[lane]];
    return {lanes_.data(), rows_.size()};
  }

  // Lists with equal keys are drawn again: breaking ties by position would bias P.
  void sort_group(size_t group, Span<const size_t> rows) {
    const Rows streams(reinterpret_cast<uint8_t*>(words_.data()), 4 * network_.wires(), 4 * set_.n);
    const kernels::SortJob job{words_.data(),   work_.data(),   group,
                               payload_.data(), slices_.data(), swaps_.empty() ? nullptr : swaps_.data()};
    unsigned pending = (1U << rows.size()) - 1;
    for (uint8_t attempt = 0; pending != 0; ++attempt) {
      if (attempt == UINT8_MAX) throw Error(Errc::kInternal, "the hash function keeps repeating its output");
      std::array<Query, kSortLanes> queries;
      size_t count = 0;
      for (size_t lane = 0; lane < rows.size(); ++lane) {
        if ((pending >> lane & 1) == 0) continue;
        queries[count++] = {{seeds_.labels[rows[lane]], seeds_.keys[rows[lane]], {&attempt, 1}},
                            streams[lane]};
      }
      Oracle(set_).read_each(seeds_.tag, {queries.data(), count});
      pending &= ct::declassified(kernels::sorting().sort(network_, job),
                                  "a discarded draw says nothing about the one that is kept");
    }
  }

  const Params& set_;
  const PermutationSeeds& seeds_;
  const kernels::SortNetwork network_;
  SecretVector<uint32_t> words_;
  SecretVector<kernels::SortRow> work_;
  SecretVector<Slice> payload_;
  SecretVector<Slice> slices_;
  SecretVector<Slice> swaps_;
  Span<const size_t> rows_;
  std::array<MutableBytes, kSliceLanes> lanes_;
};

}  // namespace

void permute(const Params& set, const PermutationSeeds& seeds, const Selection& rows,
             std::initializer_list<Move> moves) {
  // A key has room for one bit, which spares a verifier of the binary protocols the record of swaps.
  Span<const Move> replayed(moves.begin(), moves.size());
  const bool first_rides = set.element_bits() == 1 && replayed[0].direction == Direction::kForward;
  const Rows carried = first_rides ? take(replayed, 1)[0].vectors : Rows();
  Batch batch(set, seeds, replayed);
  for (Span<const size_t> rest = rows; !rest.empty();) {
    batch.draw(take(rest, std::min(kSliceLanes, rest.size())), carried);
    for (const Move& move : replayed) batch.replay(move);
  }
}

}  // namespace pqsig::detail::zk
