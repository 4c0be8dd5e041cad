#include "kernels/keccak.h"

#include "harness.h"

namespace pqsig::bench {
namespace {

const bool kRegistered = [] {
  add_kernel("keccak",
             [] { return [state = kernels::KeccakState{}]() mutable { kernels::keccak().permute(state); }; });
  add_kernel("keccak-x4", [] {
    return [states = kernels::KeccakState4{}]() mutable { kernels::keccak().permute4(states); };
  });
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
