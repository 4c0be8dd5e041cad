// Seeded permutations, applied in constant time: P sorts a stream of random keys.
#pragma once

#include "schemes/zk/oracle.h"
#include "schemes/zk/rows.h"

namespace pqsig::detail::zk {

// Row i's permutation is Perm(tag, labels[i], keys[i]).
struct PermutationSeeds {
  uint8_t tag;
  Rows labels;
  Rows keys;
};

// Vectors of n elements, which are replaced in place. The last two may be absent.
struct Permuted {
  Rows forward;            // x becomes P(x).
  Rows backward = {};      // x becomes P^-1(x).
  Rows also_forward = {};  // x becomes P(x).
};

void permute(const Params& set, const PermutationSeeds& seeds, const Selection& rows,
             const Permuted& vectors);

}  // namespace pqsig::detail::zk
