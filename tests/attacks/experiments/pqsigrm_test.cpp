// Enhanced pqsigRM: Figure 3, and the work factor of section 6.2.
#include <algorithm>

#include "attacks/experiments/report.h"
#include "schemes/pqsigrm/hull.h"
#include "schemes/pqsigrm/sets.h"

namespace pqsig::test::pqsigrm {
namespace {

// The mean over a few codes of RM(6, 12) whose sigmas shuffle p positions.
double mean_outside_rm(size_t p, size_t order) {
  constexpr size_t kCodes = 3;
  PqsigRmSet set{kScheme<PqsigRm612>, PqsigRm612::kParams};
  set.params.permuted = p;
  double sum = 0;
  for (size_t seed = 0; seed < kCodes; ++seed) sum += hull_dimension_outside_rm(set.code(seed), order);
  return sum / kCodes;
}

enum class Targets { kOne, kBest };  // How many hashes q a forger tries to decode at once.

// The paper's WF, as log2, like every quantity here but p and l.
double work_factor(const Params& params, Targets targets) {
  const size_t n = params.n();
  const size_t k = params.k();
  const size_t w = params.max_weight;
  double least = kInfinity;
  for (size_t p = 0; p <= w; ++p) {
    for (size_t l = 0; l + (w - p) <= n - k; ++l) {
      const double list = log2_binomial(k + l, p);
      // M times the chance of finding one given solution: the binomial of n and w cancels.
      const double expected = log2_binomial(n - k - l, w - p) + list - (n - k);
      // More targets help until the second cost overtakes the first, or success is likely.
      const double q =
          targets == Targets::kOne ? 0 : std::clamp(std::min(2.0 * l - list, -expected), 0.0, list);
      const double cost = std::max((q + list) / 2, q + list - l);
      const double success = std::log2(-std::expm1(-std::exp2(q + expected)));
      least = std::min(least, cost - success);
    }
  }
  return least;
}

}  // namespace

TEST_CASE("pqsigRM's hull leaves the Reed-Muller code as p grows", "[pqsigrm]") {
  constexpr size_t kPapersP = 386;  // Where it says that the curve levels off, and also at what height.
  constexpr size_t kHullOrder = 5;  // The hull of RM(6, 12) is RM(5, 12).
  print_heading("pqsigRM, Figure 3: mean dimensions of the hull outside RM(5,12) / outside RM(6,12)");
  double before = 0;
  for (const size_t p : {0, 64, 128, 192, 256, 320, 386, 448, 512, 1024}) {
    const double outside = mean_outside_rm(p, kHullOrder);
    print_row("p = " + std::to_string(p),
              decimal(outside, 0) + " / " + decimal(mean_outside_rm(p, kOrder), 0),
              p < kPapersP ? "rising" : "about 386");
    CAPTURE(p);
    CHECK(outside >= before);
    before = outside;
  }
  CHECK(before == kPapersP);
}

TEST_CASE("pqsigRM's work factor for a forgery by decoding is computed from its formula", "[pqsigrm]") {
  print_heading("pqsigRM, section 6.2 and Table 4: log2 of the work of a forgery by decoding");
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    const int claimed = set.either(128, 256);
    const double one = work_factor(set.params, Targets::kOne);
    const double best = work_factor(set.params, Targets::kBest);
    print_row(std::string(set.scheme.name) + ", one hash", decimal(one), claimed);
    print_row(std::string(set.scheme.name) + ", the best number of hashes", decimal(best), claimed);
    CHECK(best < one);
  });
}

}  // namespace pqsig::test::pqsigrm
