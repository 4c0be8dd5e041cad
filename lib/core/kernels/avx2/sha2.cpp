#include "kernels/sha2.h"

#if defined(__x86_64__)
#include "kernels/sha2_lanes.h"

namespace pqsig::kernels {
namespace {

template <class Word, size_t kLanes>
PQSIG_AVX2 void hash_long(uint8_t prefix, const uint8_t* const* messages, size_t length, uint8_t* digests) {
  sha2::hash_prefixed<Word, kLanes>(prefix, messages, length, digests);
}

PQSIG_AVX2 void hash_short(const Sha256Messages& messages, uint8_t* digests) {
  sha2::hash_blocks(messages, digests);
}

}  // namespace

const Sha2Kernels kSha2Avx2{{8, hash_long<uint32_t, 8>}, {4, hash_long<uint64_t, 4>}};
const ParallelSha256 kSha256Avx2 = hash_short;

}  // namespace pqsig::kernels
#endif
