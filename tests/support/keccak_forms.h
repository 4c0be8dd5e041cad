#pragma once

#include "kernels/backend.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

// for_each_backend, and then AVX2 with the Keccak that this processor would not choose: four states or five.
inline void for_each_keccak_form(const std::function<void()>& body) {
  for_each_backend([&] {
    body();
    if (kernels::active_backend() != kernels::Backend::kAvx2) return;
    struct Restore {
      bool halved = kernels::has_halved_vectors();
      ~Restore() { kernels::force_halved_vectors(halved); }
    } restore;
    const bool halved_vectors = !restore.halved;
    CAPTURE(halved_vectors);
    kernels::force_halved_vectors(halved_vectors);
    body();
  });
}

}  // namespace pqsig::test
