#include "kernels/keccak.h"

#include "harness.h"
#include "math/shake.h"

namespace pqsig::bench {
namespace {

constexpr size_t kOutputBytes = 8 * Shake::kRate128;

const bool kRegistered = [] {
  add_kernel("keccak",
             [] { return [state = kernels::KeccakState{}]() mutable { kernels::keccak().permute(state); }; });
  // Eight hashes of eight blocks each, in whichever form the back end has.
  add_kernel("shake128-8x8", [] {
    return [bytes = Bytes(kMaxShakeWidth * kOutputBytes)]() mutable {
      std::array<ByteView, kMaxShakeWidth> inputs;
      std::array<MutableBytes, kMaxShakeWidth> outputs;
      for (size_t j = 0; j < outputs.size(); ++j) {
        outputs[j] = MutableBytes(bytes).subspan(j * kOutputBytes, kOutputBytes);
      }
      shake_many(Shake::kRate128, inputs, outputs);
    };
  });
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
