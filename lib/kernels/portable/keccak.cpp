#include "kernels/keccak.h"

#include "base/buffer.h"
#include "kernels/keccak_rounds.h"

namespace pqsig::kernels {
namespace {

void permute(KeccakState& state) { keccak_rounds::permute(state.data()); }

void permute4(KeccakState4& states) {
  Wiped<KeccakState> state{};
  for (size_t j = 0; j < 4; ++j) {
    for (size_t i = 0; i < 25; ++i) state[i] = states.words[i][j];
    permute(state);
    for (size_t i = 0; i < 25; ++i) states.words[i][j] = state[i];
  }
}

}  // namespace

const KeccakKernels kKeccakPortable{permute, permute4};

}  // namespace pqsig::kernels
