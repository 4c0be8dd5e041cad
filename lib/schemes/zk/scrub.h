#pragma once

#include <array>

#include "pqsig/bytes.h"

namespace pqsig::detail::zk {

// Wipes the stack below the caller, where the kernels that it called may have spilled secret registers.
[[gnu::noinline]] inline void scrub_stack() {
  std::array<uint8_t, 8192> below;
  wipe(below.data(), below.size());
}

}  // namespace pqsig::detail::zk
