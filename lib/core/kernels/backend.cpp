#include "kernels/backend.h"

#include <openssl/crypto.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <string>

#include "base/host.h"
#include "kernels/sha256.h"
#include "pqsig/error.h"

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace pqsig::kernels {
namespace {

#if defined(__x86_64__)
struct X86Features {
  bool avx2 = false;    // With the rest of PQSIG_AVX2.
  bool avx512 = false;  // F, BW, DQ and VL.
  bool aes_and_clmul = false;
  bool wide_aes_and_clmul = false;
};

bool has_all(unsigned bits, unsigned needed) { return (bits & needed) == needed; }

struct Leaf {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
};

Leaf cpuid(unsigned number) {
  Leaf leaf;
  __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
  return leaf;
}

// The kinds of register that the system saves.
unsigned saved_state() {
  unsigned low = 0;
  unsigned high = 0;
  __asm__ __volatile__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

// Not __builtin_cpu_supports: in Zig's runtime, which the self-contained binary links, it finds nothing.
X86Features detect_x86_features() {
  constexpr unsigned kExtendedLeaf = 7;
  constexpr unsigned kAvxState = 0x06;
  constexpr unsigned kAvx512State = 0xe6;

  const Leaf basic = cpuid(1);
  const Leaf extended = cpuid(0).eax >= kExtendedLeaf ? cpuid(kExtendedLeaf) : Leaf{};
  const unsigned state = has_all(basic.ecx, bit_OSXSAVE) ? saved_state() : 0;
  X86Features found;
  found.avx2 = has_all(state, kAvxState) && has_all(basic.ecx, bit_AVX | bit_POPCNT) &&
               has_all(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2);
  found.avx512 = has_all(state, kAvx512State) &&
                 has_all(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
  found.aes_and_clmul = has_all(basic.ecx, bit_AES | bit_PCLMUL);
  found.wide_aes_and_clmul = found.aes_and_clmul && has_all(extended.ecx, bit_VAES | bit_VPCLMULQDQ);
  return found;
}

const X86Features& x86_features() {
  static const X86Features features = detect_x86_features();
  return features;
}

// The EBX of CPUID's leaf 7, as OpenSSL sees it. It reports "CPUINFO: OPENSSL_ia32cap=0x...:0x...", with that
// register in the second number, or no numbers if it was built without assembly.
unsigned extended_features_for_openssl() {
  const char* second = std::strstr(OpenSSL_version(OPENSSL_CPU_INFO), ":0x");
  return second == nullptr ? 0 : static_cast<unsigned>(std::strtoull(second + 1, nullptr, 16));
}
#endif

Backend initial_backend() {
  const std::vector<Backend> supported = supported_backends();
  const std::optional<std::string_view> requested = host::requested_backend();
  if (!requested) return supported.back();
  std::string names;
  for (const Backend backend : supported) {
    if (to_string(backend) == requested) return backend;
    names += (names.empty() ? "" : " or ") + std::string(to_string(backend));
  }
  throw Error(Errc::kUsage,
              requested->empty() ? "PQSIG_BACKEND is set but empty"
                                 : "PQSIG_BACKEND names no back end that this processor can run",
              "unset it, or set it to " + names);
}

std::atomic<Backend>& chosen_backend() {
  static std::atomic<Backend> backend{initial_backend()};
  return backend;
}

bool detect_aes_and_clmul() {
#if defined(__x86_64__)
  return x86_features().aes_and_clmul;
#elif defined(__aarch64__) && defined(__linux__)
  constexpr unsigned long kNeeded = HWCAP_AES | HWCAP_PMULL;
  return (getauxval(AT_HWCAP) & kNeeded) == kNeeded;
#elif defined(__aarch64__) && defined(__APPLE__)
  return true;  // Every arm64 Mac has them.
#else
  return false;
#endif
}

std::atomic<bool> wide_aes_allowed{true};

}  // namespace

std::string_view to_string(Backend backend) {
  if (backend == Backend::kAvx2) return "avx2";
  if (backend == Backend::kAvx512) return "avx512";
  return backend == Backend::kNeon ? "neon" : "portable";
}

std::vector<Backend> supported_backends() {
  std::vector<Backend> supported{Backend::kPortable};
#if defined(__x86_64__)
  const X86Features& found = x86_features();
  if (found.avx2) supported.push_back(Backend::kAvx2);
  if (found.avx2 && found.avx512 && found.aes_and_clmul) supported.push_back(Backend::kAvx512);
#elif defined(__aarch64__)
  supported.push_back(Backend::kNeon);
#endif
  return supported;
}

Backend active_backend() { return chosen_backend().load(std::memory_order_relaxed); }

bool has_aes_and_clmul() {
  static const bool present = detect_aes_and_clmul();
  return present;
}

bool has_wide_aes_and_clmul() {
#if defined(__x86_64__)
  return x86_features().wide_aes_and_clmul && wide_aes_allowed.load(std::memory_order_relaxed);
#else
  return false;
#endif
}

bool openssl_uses_sha_ni() {
#if defined(__x86_64__)
  static const bool used = has_all(extended_features_for_openssl(), bit_SHA);
  return used;
#else
  return false;
#endif
}

void force_backend(Backend backend) { chosen_backend().store(backend, std::memory_order_relaxed); }

void allow_wide_aes_and_clmul(bool allowed) { wide_aes_allowed.store(allowed, std::memory_order_relaxed); }

}  // namespace pqsig::kernels
