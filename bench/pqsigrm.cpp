// The kernels behind pqsigRM, at the sizes of pqsigrm-613, and the cost of loading its keys.
#include "pqsig/schemes/pqsigrm.h"

#include <random>

#include "base/buffer.h"
#include "harness.h"
#include "kernels/reed_muller.h"
#include "kernels/row_sums.h"

namespace pqsig::bench {
namespace {

using kernels::StripRow;

constexpr size_t kRows = PqsigRm613::kParams.k();

template <class T>
std::vector<T> random_below(uint64_t bound, size_t count) {
  std::mt19937_64 engine(1);  // NOLINT(bugprone-random-generator-seed): runs should be alike.
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(engine() % bound);
  return values;
}

Operation decoding() {
  AlignedVector<float> soft(2 * 2048);
  kernels::reed_muller().to_soft(soft.data(), random_below<uint64_t>(UINT64_MAX, 32).data(), 2048);
  return [soft, word = AlignedVector<kernels::Sign>(2048)]() mutable {
    kernels::reed_muller().decode(word.data(), soft.data(), 5, 11);
  };
}

Operation eliminating() {
  return
      [rows = std::vector<StripRow>(kRows), selectors = random_below<uint64_t>(UINT64_MAX, kRows),
       sources = std::vector<StripRow>(64), table = std::vector<StripRow>(kernels::kSumTableRows)]() mutable {
        kernels::row_sums().add_selected(rows.data(), selectors.data(), kRows, sources.data(), table.data());
      };
}

Operation summing() {
  return [sum = std::vector<StripRow>(4), matrix = std::vector<StripRow>(4 * kRows),
          list = random_below<uint16_t>(kRows, 673)]() mutable {
    kernels::row_sums().add_listed(sum.data(), matrix.data(), 4, list.data(), list.size());
  };
}

const bool kRegistered = [] {
  add_kernel("reed-muller-5-11", decoding);
  add_kernel("four-russians-strip", eliminating);
  add_kernel("listed-rows", summing);
  add("pqsigrm-613/load-signer",
      [] { return [keys = PqsigRm613::generate()] { PqsigRm613::load_signer(keys.secret_key); }; });
  add("pqsigrm-613/load-verifier",
      [] { return [keys = PqsigRm613::generate()] { PqsigRm613::load_verifier(keys.public_key); }; });
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
