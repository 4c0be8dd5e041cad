#include "kernels/backend.h"

#include <atomic>
#include <cstdlib>
#include <string>

#include "pqsig/error.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace pqsig::kernels {
namespace {

Backend initial_backend() {
  const std::vector<Backend> supported = supported_backends();
  const char* requested = std::getenv("PQSIG_BACKEND");
  if (requested == nullptr) return supported.back();
  std::string names;
  for (const Backend backend : supported) {
    if (to_string(backend) == requested) return backend;
    names += (names.empty() ? "" : " or ") + std::string(to_string(backend));
  }
  throw Error(Errc::kUsage,
              *requested == '\0' ? "PQSIG_BACKEND is set but empty"
                                 : "PQSIG_BACKEND names no back end that this processor can run",
              "unset it, or set it to " + names);
}

std::atomic<Backend>& chosen_backend() {
  static std::atomic<Backend> backend{initial_backend()};
  return backend;
}

bool detect_aes_and_clmul() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  return __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
#elif defined(__aarch64__) && defined(__linux__)
  constexpr unsigned long kNeeded = HWCAP_AES | HWCAP_PMULL;
  return (getauxval(AT_HWCAP) & kNeeded) == kNeeded;
#elif defined(__aarch64__) && defined(__APPLE__)
  return true;  // Every arm64 Mac has them.
#else
  return false;
#endif
}

}  // namespace

std::string_view to_string(Backend backend) {
  if (backend == Backend::kAvx2) return "avx2";
  return backend == Backend::kNeon ? "neon" : "portable";
}

std::vector<Backend> supported_backends() {
  std::vector<Backend> supported{Backend::kPortable};
#if defined(__x86_64__)
  __builtin_cpu_init();  // A caller's static initialiser may run before the runtime's.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("popcnt")) {
    supported.push_back(Backend::kAvx2);
  }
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

void force_backend(Backend backend) { chosen_backend().store(backend, std::memory_order_relaxed); }

}  // namespace pqsig::kernels
