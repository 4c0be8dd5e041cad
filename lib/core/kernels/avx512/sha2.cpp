#include "kernels/sha2.h"

#if defined(__x86_64__)
#include "kernels/sha2_lanes.h"

namespace pqsig::kernels {
namespace {

template <class Word, size_t kLanes>
PQSIG_AVX512 void hash_long(uint8_t prefix, const uint8_t* const* messages, size_t length, uint8_t* digests) {
  sha2::hash_prefixed<Word, kLanes>(prefix, messages, length, digests);
}

PQSIG_AVX512 void hash_short(const Sha256Messages& messages, uint8_t* digests) {
  sha2::hash_blocks(messages, digests);
}

}  // namespace

// SHA-256 keeps to eight lanes: sixteen would have one worker hold all the memory for leaves.
const Sha2Kernels kSha2Avx512{{8, hash_long<uint32_t, 8>}, {8, hash_long<uint64_t, 8>}};
const ParallelSha256 kSha256Avx512 = hash_short;

}  // namespace pqsig::kernels
#endif
