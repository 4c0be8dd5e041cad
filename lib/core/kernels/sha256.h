// SHA-256 of several short messages side by side, for RFSB's output filter. OpenSSL offers one at a time,
// and is this group's portable twin.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/backend.h"

namespace pqsig::kernels {

constexpr size_t kSha256Lanes = 8;
using Sha256Messages = std::array<std::array<uint8_t, 64>, kSha256Lanes>;

// Writes the digests one after another.
using ParallelSha256 = void (*)(const Sha256Messages& messages, uint8_t* digests);

extern const ParallelSha256 kSha256Avx2;
extern const ParallelSha256 kSha256Avx512;

// Whether OpenSSL uses an x86-64 processor's SHA instructions. OPENSSL_ia32cap can hide them from it.
bool openssl_uses_sha_ni();

// Null where the back end has none.
inline ParallelSha256 parallel_sha256() {
#if defined(__x86_64__)
  if (avx2_is_active()) return active_backend() == Backend::kAvx512 ? kSha256Avx512 : kSha256Avx2;
#endif
  return nullptr;
}

// With SHA instructions OpenSSL keeps up with the lanes of AVX2, but not with those of AVX-512.
inline bool lanes_outrun_openssl() {
  return parallel_sha256() != nullptr && (active_backend() == Backend::kAvx512 || !openssl_uses_sha_ni());
}

}  // namespace pqsig::kernels
