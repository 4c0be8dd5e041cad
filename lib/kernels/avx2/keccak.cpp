#include "kernels/keccak.h"

#if defined(__x86_64__)
#include "kernels/keccak_rounds.h"

namespace pqsig::kernels {
namespace {

using Lanes4 [[gnu::vector_size(32)]] = uint64_t;

// One state gains nothing from vectors, but does from BMI's and-not and rotate.
PQSIG_AVX2 void permute(KeccakState& state) { keccak_rounds::permute(state.data()); }

PQSIG_AVX2 void permute4(KeccakState4& states) {
  keccak_rounds::permute(reinterpret_cast<Lanes4*>(states.words.data()));
}

}  // namespace

const KeccakKernels kKeccakAvx2{permute, permute4};

}  // namespace pqsig::kernels
#endif
