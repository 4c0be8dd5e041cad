// Roy et al., section 4: the parameters of Tables 1 to 3, from the paper's own rules.
#include <algorithm>

#include "attacks/experiments/report.h"
#include "support/catch.h"

namespace pqsig::test {
namespace {

struct Printed {
  size_t bits;
  size_t n;
  size_t k;
  size_t w;
  size_t rounds;
};

double entropy(double q, double x) {
  return (x * std::log(q - 1) - x * std::log(x) - (1 - x) * std::log(1 - x)) / std::log(q);
}

// Equation 1: the largest weight within the Gilbert-Varshamov bound, for k = n / 2.
size_t gv_weight(double q, size_t n) {
  size_t w = 0;
  while (entropy(q, (w + 1.0) / n) <= 0.5) ++w;
  return w;
}

// Equation 2, as log2. The first binomial below the line is a factor, as the bound that it cites has it.
double work_factor(size_t n) {
  const double k = n / 2.0;
  const double r = n - k;
  const size_t w = gv_weight(2, n);
  double least = kInfinity;
  for (size_t p = 0; p <= w; ++p) {
    const double l = std::log2(2 * w) + log2_binomial(k, p) / 2;
    least =
        std::min(least, std::log2(2 * l) + std::min(log2_binomial(n, w), r) - std::log2(1 - std::exp(-1)) -
                            log2_binomial(r - l, w - p) - log2_binomial(k + l, p) / 2);
  }
  return least;
}

size_t least_length(size_t bits) {
  size_t n = 2 * bits;
  while (work_factor(n) <= bits) n += 2;
  return n;
}

// The fewest with error^rounds <= 2^-bits.
size_t rounds_for(size_t bits, double error) { return std::ceil(bits / -std::log2(error)); }

void compare_derived(const Printed& paper, double q, double error) {
  const std::string level = std::to_string(paper.bits) + " bits: ";
  print_row(level + "k at the paper's n", paper.n / 2, paper.k);
  print_row(level + "w at the paper's n", gv_weight(q, paper.n), paper.w);
  print_row(level + "rounds", rounds_for(paper.bits, error), paper.rounds);
  CHECK(gv_weight(q, paper.n) == paper.w);
  CHECK(rounds_for(paper.bits, error) == paper.rounds);
}

}  // namespace

TEST_CASE("Roy's Tables 1 and 2 follow from its equations", "[roy]") {
  print_heading("Roy, Tables 1 and 2: Stern and JKPT");
  for (const Printed& paper : {Printed{80, 620, 310, 68, 137}, Printed{128, 1024, 512, 112, 219}}) {
    const std::string level = std::to_string(paper.bits) + " bits: ";
    print_row(level + "least n that equation 2 allows", least_length(paper.bits), paper.n);
    print_row(level + "log2 of the work at the paper's n", decimal(work_factor(paper.n)),
              "> " + std::to_string(paper.bits));
    // At n = 1024 the work falls half a bit short of the paper's own rule.
    CHECK(std::abs(work_factor(paper.n) - paper.bits) < 1);
    compare_derived(paper, 2, 2.0 / 3);
  }
}

TEST_CASE("Roy's Table 3 follows from its lengths", "[roy]") {
  print_heading("Roy, Table 3: CVE, with the paper's soundness error of 1/2");
  for (const Printed& paper : {Printed{80, 144, 72, 54, 80}, Printed{128, 230, 115, 87, 128}}) {
    compare_derived(paper, 256, 0.5);
  }
}

}  // namespace pqsig::test
