#pragma once

#include "kernels/backend.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

// for_each_backend, and again with the kernels that this processor would not choose: AVX2's Keccak of four
// states or of five, and AES and carry-less products on one block at a time.
inline void for_each_kernel_form(const std::function<void()>& body) {
  for_each_backend([&] {
    body();
    const bool has_others = kernels::active_backend() == kernels::Backend::kAvx2 ||
                            (kernels::avx2_is_active() && kernels::has_wide_aes_and_clmul());
    if (!has_others) return;
    struct Restore {
      bool halved = kernels::has_halved_vectors();
      ~Restore() {
        kernels::force_halved_vectors(halved);
        kernels::allow_wide_aes_and_clmul(true);
      }
    } restore;
    INFO("with the kernels that this processor would not choose");
    kernels::force_halved_vectors(!restore.halved);
    kernels::allow_wide_aes_and_clmul(false);
    body();
  });
}

}  // namespace pqsig::test
