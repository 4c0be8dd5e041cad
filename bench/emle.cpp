// The kernel behind eMLE, and the cost of loading its keys, which includes hashing the public key.
#include "pqsig/schemes/emle.h"

#include "harness.h"
#include "kernels/convolution.h"

namespace pqsig::bench {
namespace {

const bool kRegistered = [] {
  for (const size_t n : {64, 128}) {
    add_kernel("convolution-" + std::to_string(n), [n] {
      return [n, sum = std::vector<int32_t>(n), factor = std::vector<int16_t>(2 * n, 3)]() mutable {
        kernels::convolution().add(sum.data(), factor.data(), factor.data(), n, 0);
      };
    });
  }
  add("emle-1/load-signer",
      [] { return [keys = Emle1::generate()] { Emle1::load_signer(keys.secret_key); }; });
  add("emle-1/load-verifier",
      [] { return [keys = Emle1::generate()] { Emle1::load_verifier(keys.public_key); }; });
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
