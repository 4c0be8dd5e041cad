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
  const Scheme* scheme = nullptr;
  size_t message_bytes = 0;
  const PublishedRow* published = nullptr;
};

struct BenchPlan {
  std::vector<Trial> trials;
  std::vector<const Scheme*> skipped;  // Unavailable.
};

// With no patterns, every listed scheme, or all of the paper's. Throws Errc::kUnavailableScheme only for
// a scheme that is named exactly.
BenchPlan plan_bench(const std::vector<std::string>& patterns, size_t message_bytes, const Paper* paper);

struct Measurement : Trial {
  double signature_bytes = 0;  // The mean.
  Figure expanded_secret_bytes;
  Figure matrix_bytes;
  Timing keygen;
  Timing sign;
  Timing verify;
  Timing load_secret;
  Timing load_public;
  std::optional<Timing> identify;  // Both sides, at 2^-16.
  size_t runs = 0;                 // Signatures made and checked.
};

struct BenchRun {
  std::vector<Measurement> results;
  std::optional<std::string> noise;  // Why the times should not be trusted.
};

using BenchProgress = std::function<void(size_t percent, const Scheme& next)>;

// Takes about `seconds` for each trial, but runs each operation at least once.
BenchRun measure(const std::vector<Trial>& trials, double seconds, const BenchProgress& progress);

}  // namespace pqsig::app
