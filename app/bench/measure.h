// Timing schemes on one thread, for `pqsig bench`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/papers.h"
#include "pqsig/scheme.h"

namespace pqsig::app {

struct Trial {
  const Scheme* scheme;
  size_t message_bytes;
  const PublishedRow* published = nullptr;
};

struct BenchPlan {
  std::vector<Trial> trials;
  std::vector<const Scheme*> skipped;  // Unavailable.
};

// With no patterns, every listed scheme, or all of the paper's. Throws Errc::kUnavailableScheme only for
// a scheme that is named exactly.
BenchPlan plan_bench(const std::vector<std::string>& patterns, size_t message_bytes, const Paper* paper);

// Times are medians, in microseconds.
struct Measurement : Trial {
  double signature_bytes = 0;  // The mean.
  size_t expanded_secret_bytes = 0;
  double keygen_us = 0;
  double sign_us = 0;
  double verify_us = 0;
  double load_secret_us = 0;
  double load_public_us = 0;
  std::optional<double> identify_us = std::nullopt;  // Both sides, at 2^-16.
  size_t runs = 0;                                   // Signatures made and checked.
};

using BenchProgress = std::function<void(size_t percent, const Scheme& next)>;

// Takes about `seconds` for each trial, but runs each operation at least once.
std::vector<Measurement> measure(const std::vector<Trial>& trials, double seconds,
                                 const BenchProgress& progress);

}  // namespace pqsig::app
