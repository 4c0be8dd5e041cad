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
  if (kernels::keccak().permute5 != nullptr) {
    add("kernel/keccak-x5/avx2", [] {
      return [four = kernels::KeccakState4{}, fifth = kernels::KeccakState{}]() mutable {
        kernels::keccak().permute5(four, fifth);
      };
    });
  }
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
