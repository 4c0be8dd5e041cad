// Run-time choice of kernels. Each group of kernels is a struct of function pointers, defined once per
// back end in portable/, avx2/ and neon/. All back ends give the same bytes.
#pragma once

#include <string_view>
#include <vector>

// For every function in avx2/. With -mavx2 instead, shared inline functions could carry AVX2 instructions
// into portable callers.
#define PQSIG_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]
// For those that may run only if has_aes_and_clmul().
#define PQSIG_AVX2_AES [[gnu::target("avx2,bmi,bmi2,popcnt,aes,pclmul")]]

namespace pqsig::kernels {

enum class Backend { kPortable, kAvx2, kNeon };

std::string_view to_string(Backend backend);

// What this processor can run, slowest first.
std::vector<Backend> supported_backends();

// The fastest, unless PQSIG_BACKEND names another. Throws Errc::kUsage if that variable is empty or names
// none of supported_backends().
Backend active_backend();

// Whether this processor has AES rounds and carry-less products: AES-NI and PCLMUL, or Armv8's AES and PMULL.
// Neither AVX2 nor NEON implies them, and without them those back ends use the portable twins.
bool has_aes_and_clmul();

// For tests and benchmarks. Loaded keys must keep working across a switch.
void force_backend(Backend backend);

}  // namespace pqsig::kernels
