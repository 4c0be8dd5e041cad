// Peng and Tang: Figure 6, and Tables 5 and 6 from the formulas of sections II-C and IV.
#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "attacks/experiments/report.h"
#include "kernels/gf256.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

constexpr double kLog2Q = 8;

// The degrees of the distinct irreducible factors of x^o - 1 over GF(256). They are the sizes of the orbits
// of multiplication by 256, modulo the odd part of o.
std::vector<size_t> factor_degrees(size_t o) {
  while (o % 2 == 0) o /= 2;
  std::vector<size_t> degrees;
  std::vector<bool> seen(o);
  for (size_t start = 0; start < o; ++start) {
    if (!seen[start]) degrees.push_back(0);
    for (size_t i = start; !seen[i]; i = i * 256 % o) {
      seen[i] = true;
      ++degrees.back();
    }
  }
  return degrees;
}

// A circulant matrix is invertible if no factor of x^o - 1 divides its first row.
double exact_invertible_share(size_t o) {
  double share = 1;
  for (const size_t degree : factor_degrees(o)) share *= 1 - std::exp2(-kLog2Q * degree);
  return share;
}

// The same question for one row, by Euclid's algorithm.
bool is_invertible(Bytes row) {
  static const Bytes inverses = [] {
    Bytes table(256);
    std::iota(table.begin(), table.end(), 0);
    kernels::gf256().invert_each(table.data(), table.data(), table.size());
    return table;
  }();
  Bytes other(row.size() + 1);
  other.front() = other.back() = 1;
  for (;; row.swap(other)) {
    while (!row.empty() && row.back() == 0) row.pop_back();
    if (row.size() <= 1) return row.size() == 1;
    for (; other.size() >= row.size(); other.pop_back()) {
      const uint8_t quotient = kernels::gf256_multiply(other.back(), inverses[row.back()]);
      kernels::gf256().add_scaled(&other[other.size() - row.size()], row.data(), quotient, row.size());
    }
  }
}

struct System {
  size_t variables;
  size_t quadratic;
  size_t cubic = 0;
};

// The index of the first coefficient of the Hilbert series that is not positive. Each variable's 1 / (1 - z)
// is cancelled beforehand, so there must be as many quadratic equations as variables.
size_t degree_of_regularity(const System& system) {
  std::vector<double> series(2 * (system.quadratic + system.cubic) + 2);
  series[0] = 1;
  const auto multiply = [&](size_t power, double sign) {  // By 1 + sign z^power.
    for (size_t i = series.size(); i-- > power;) series[i] += sign * series[i - power];
  };
  for (size_t i = 0; i < system.cubic; ++i) multiply(3, -1);
  for (size_t i = system.variables; i < system.quadratic; ++i) multiply(2, -1);
  for (size_t i = 0; i < system.variables; ++i) multiply(1, 1);
  return std::find_if(series.begin(), series.end(), [](double term) { return term <= 0; }) - series.begin();
}

// Every cost is a log2, with the linear algebra constant that the paper sets.
constexpr double kOmega = 2;

double f4_cost(const System& system) {
  const size_t degree = degree_of_regularity(system);
  return kOmega * log2_binomial(system.variables + degree, degree);
}

struct Shape {
  size_t v1;
  size_t o1;
  size_t o2;

  size_t m() const { return o1 + o2; }
  size_t n() const { return v1 + m(); }
  size_t v2() const { return v1 + o1; }
};

double direct(const Shape& shape) {
  const size_t m = shape.m();
  double least = kInfinity;
  for (size_t k = 0; k < m; ++k) {
    const size_t degree = degree_of_regularity({m - k, m});
    least = std::min(least, kLog2Q * k + kOmega * (std::log2(m) + log2_binomial(m - k + degree + 1, degree)));
  }
  return least;
}

double high_rank(const Shape& shape, const std::vector<size_t>& degrees) {
  double sum = 0;
  for (const size_t degree : degrees) sum += std::exp2(kLog2Q * degree);
  return std::log2(sum * std::pow(shape.n(), 3) / 6);
}

double band_separation(const Shape& shape) { return f4_cost({shape.n(), shape.m() + shape.n() - 2, 1}); }
double min_rank(const Shape& shape) { return std::log2(shape.o1) + kLog2Q * (shape.v1 + 1); }
double uov(const Shape& shape) { return kLog2Q * (shape.v2() - shape.o2 - 1) + 4 * std::log2(shape.o2); }

// Section IV-F gives no formula, only a system in v2 variables. Spare variables are fixed.
double reconciliation(const Shape& shape, size_t equations) {
  return f4_cost({std::min(shape.v2(), equations), equations});
}

struct Column {
  const char* title;
  Shape shape;
  int direct;
  int high_rank;
  int circulant_high_rank;  // 0 where the table has no Circulant Rainbow of this shape.
  int band_separation;
  int min_rank;
  int uov;
  int reconciliation;
};

constexpr std::array kColumns{
    Column{"Table 5, (19,18,19)", {19, 18, 19}, 113, 166, 87, 80, 164, 152, 145},
    Column{"Table 6, (26,23,23)", {26, 23, 23}, 144, 199, 104, 104, 220, 218, 186},
    Column{"Table 6, MB's (26,24,23)", {26, 24, 23}, 148, 199, 0, 104, 220, 226, 190},
};

}  // namespace

TEST_CASE("circulant matrices are invertible as often as the factors of their ring predict", "[circulant]") {
  constexpr size_t kTrials = 100'000;
  std::cout << "\nCirculant Rainbow, Figure 6: the share of " << kTrials
            << " circulant matrices that are invertible.\nThe paper's text calls it \"very close to 1\".\n";
  print_row("", "ours", "exact");
  SeededRandom random(1);
  for (size_t o = 10; o <= 40; ++o) {
    double invertible = 0;
    for (size_t trial = 0; trial < kTrials; ++trial) invertible += is_invertible(random.bytes(o)) ? 1 : 0;
    const double exact = exact_invertible_share(o);
    print_row("o = " + std::to_string(o), decimal(invertible / kTrials, 4), decimal(exact, 4));
    CAPTURE(o);
    CHECK(std::abs(invertible / kTrials - exact) < 5 * std::sqrt(exact * (1 - exact) / kTrials));
  }
}

TEST_CASE("Circulant Rainbow's Tables 5 and 6 are computed from its formulas", "[circulant]") {
  for (const Column& paper : kColumns) {
    const Shape& shape = paper.shape;
    print_heading("Circulant Rainbow, " + std::string(paper.title) + ": log2 of each attack's cost");
    const auto agrees = [&](const char* attack, double ours, int theirs) {
      print_row(attack, decimal(ours), theirs);
      CAPTURE(paper.title, attack);
      CHECK(std::floor(ours) == theirs);
    };
    agrees("HighRank", high_rank(shape, {shape.o2}), paper.high_rank);
    if (paper.circulant_high_rank != 0) {
      agrees("HighRank, circulant", high_rank(shape, factor_degrees(shape.o2)), paper.circulant_high_rank);
    }
    agrees("RBS", band_separation(shape), paper.band_separation);
    agrees("MinRank", min_rank(shape), paper.min_rank);
    agrees("UOV", uov(shape), paper.uov);
    // The paper's text does not give these two rows of its tables.
    print_row("Direct", decimal(direct(shape)), paper.direct);
    print_row("UOV-R, with o2 equations as in the text", decimal(reconciliation(shape, shape.o2)),
              paper.reconciliation);
    print_row("UOV-R, with all m equations", decimal(reconciliation(shape, shape.m())), paper.reconciliation);
  }
}

}  // namespace pqsig::test
