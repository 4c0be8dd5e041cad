// What the experiments share: a table of our figures beside a paper's, and logarithms of large counts.
#pragma once

#include <cmath>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>
#include <string>

namespace pqsig::test {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline std::string decimal(double value, int places = 1) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value;
  return text.str();
}

template <class Ours, class Theirs>
void print_row(const std::string& what, const Ours& ours, const Theirs& theirs) {
  constexpr int kLabelWidth = 56;
  constexpr int kFigureWidth = 11;
  std::cout << "  " << std::left << std::setw(kLabelWidth) << what << std::right << std::setw(kFigureWidth)
            << ours << std::setw(kFigureWidth) << theirs << '\n';
}

inline void print_heading(const std::string& title) {
  std::cout << '\n' << title << '\n';
  print_row("", "ours", "the paper");
}

// Minus infinity where the binomial is zero.
inline double log2_binomial(double n, double k) {
  if (k < 0 || k > n) return -kInfinity;
  return (std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1)) / std::log(2.0);
}

}  // namespace pqsig::test
