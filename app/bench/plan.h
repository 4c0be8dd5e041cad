// Choosing what `pqsig bench` times.
#pragma once

#include <string>
#include <vector>

#include "bench/measure.h"
#include "bench/saved_run.h"

namespace pqsig::app {

struct BenchPlan {
  struct Skipped {
    std::string scheme;
    std::string reason;
  };

  std::vector<Trial> trials;
  std::vector<Skipped> skipped;
};

// The patterns narrow each kind of plan. An unavailable scheme is skipped, but throws
// Errc::kUnavailableScheme if it is named exactly, or if none of the chosen schemes is left to time.

// With no patterns: every listed scheme, and the hybrids that the README recommends. `reference`, if not
// null, is timed in any case.
BenchPlan plan_schemes(const std::vector<std::string>& patterns, size_t message_bytes,
                       const Scheme* reference);
BenchPlan plan_paper(const std::vector<std::string>& patterns, const Paper& paper);
BenchPlan plan_repeat(const std::vector<std::string>& patterns, const SavedRun& saved);

}  // namespace pqsig::app
