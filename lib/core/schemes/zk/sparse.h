// Encodings of a public vector of weight w, in set.sparse_bytes(). Each vector has exactly one, and a vector
// of any other weight has none: decoding is the protocols' weight test.
#pragma once

#include "pqsig/schemes/zk_policy.h"

namespace pqsig::detail::zk {

// Every output must start as zeros.

// Pack(t): the low three bits of each position, then the rest of each in unary.
void pack_positions(const Params& set, ByteView vector, MutableBytes packed);
[[nodiscard]] bool unpack_positions(const Params& set, ByteView packed, MutableBytes vector);

// Over GF(256): a map of the support, then the values in order.
void pack_values(const Params& set, ByteView vector, MutableBytes packed);
[[nodiscard]] bool unpack_values(const Params& set, ByteView packed, MutableBytes vector);

}  // namespace pqsig::detail::zk
