#include "kernels/keccak.h"

#include "base/buffer.h"
#include "base/endian.h"
#include "kernels/keccak_rounds.h"

namespace pqsig::kernels {
namespace {

[[gnu::flatten, gnu::noinline]] void permute(KeccakState& state) {
  keccak_rounds::permute<keccak_rounds::ScalarLanes>(state.data());
}

void permute4(KeccakState4& states) {
  Wiped<KeccakState> state{};
  for (size_t j = 0; j < 4; ++j) {
    for (size_t i = 0; i < 25; ++i) state[i] = states.words[i][j];
    permute(state);
    for (size_t i = 0; i < 25; ++i) states.words[i][j] = state[i];
  }
}

void extract4(const KeccakState4& states, size_t lanes, const std::array<uint8_t*, 4>& out) {
  for (size_t j = 0; j < 4; ++j) {
    uint8_t* bytes = out[j];
    for (size_t i = 0; i < lanes; ++i) store_le(bytes + 8 * i, states.words[i][j]);
  }
}

}  // namespace

const KeccakKernels kKeccakPortable{permute, permute4, extract4, nullptr};

}  // namespace pqsig::kernels
