// The protocols run live, with the verifier's nonces in the challenges.
#pragma once

#include "schemes/interactive.h"
#include "schemes/zk/keys.h"

namespace pqsig::detail::zk {

// The fewest rounds in which a cheater passes with probability 2^-bits at most.
size_t identification_rounds(const Params& set, unsigned bits);
// The most that the seeds allow, and that the set's rounds reach: a prover runs no more than those.
unsigned max_identification_bits(const Params& set);

// The key must outlive the party.
std::unique_ptr<Party> start_prover(const ExpandedSecretKey& key, ByteView fingerprint);
std::unique_ptr<Party> start_verifier(const ExpandedPublicKey& key, ByteView fingerprint, unsigned bits);

}  // namespace pqsig::detail::zk
