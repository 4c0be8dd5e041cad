// SHA-2 of several long messages side by side, for the leaves of a tree hash. OpenSSL offers one at a time,
// and is this group's portable twin.
#pragma once

#include "kernels/sha256.h"

namespace pqsig::kernels {

constexpr size_t kMostSha2Lanes = 8;

struct ParallelSha2 {
  size_t lanes;
  // Hashes one message of `length` bytes for each lane, with `prefix` before it. Writes the digests one after
  // another.
  void (*hash)(uint8_t prefix, const uint8_t* const* messages, size_t length, uint8_t* digests);
};

struct Sha2Kernels {
  ParallelSha2 sha256;
  ParallelSha2 sha512;
};

extern const Sha2Kernels kSha2Avx2;
extern const Sha2Kernels kSha2Avx512;

// Null where the back end has none.
inline const Sha2Kernels* sha2_kernels() {
#if defined(__x86_64__)
  if (avx2_is_active()) return active_backend() == Backend::kAvx512 ? &kSha2Avx512 : &kSha2Avx2;
#endif
  return nullptr;
}

}  // namespace pqsig::kernels
