#include "bench/plan.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "pqsig/error.h"
#include "pqsig/registry.h"

namespace pqsig::app {
namespace {

using Schemes = std::vector<const Scheme*>;

// Beside the default, which all_schemes() lists.
constexpr std::array<const char*, 4> kRecommendedHybrids{"ml-dsa-65+ed25519", "sdith3-fast+ed25519",
                                                         "uov-ip+ed25519", "stern-5+ed25519"};

bool holds(const Schemes& schemes, const Scheme* scheme) {
  return std::find(schemes.begin(), schemes.end(), scheme) != schemes.end();
}

void require_available(const Scheme& scheme) {
  if (!scheme.available()) scheme.generate();  // That throws with the reason and the way out.
}

Schemes matches_of(const std::string& pattern) {
  if (const Scheme* exact = find_scheme(pattern)) require_available(*exact);
  return schemes_matching(pattern);
}

Schemes usual_schemes() {
  Schemes schemes = all_schemes();
  const auto after_default = std::find(schemes.begin(), schemes.end(), &default_scheme()) + 1;
  Schemes hybrids;
  for (const char* name : kRecommendedHybrids) hybrids.push_back(&scheme_named(name));
  schemes.insert(after_default, hybrids.begin(), hybrids.end());
  return schemes;
}

// Those of the trials that a pattern matches. `whose` says where they are from.
std::vector<Trial> narrowed(std::vector<Trial> trials, const std::vector<std::string>& patterns,
                            const std::string& whose) {
  if (patterns.empty()) return trials;
  Schemes chosen;
  for (const std::string& pattern : patterns) {
    const Schemes matches = matches_of(pattern);
    const auto is_match = [&](const Trial& trial) { return holds(matches, trial.scheme); };
    if (std::none_of(trials.begin(), trials.end(), is_match)) {
      throw Error(Errc::kUsage, in_quotes(pattern) + " matches none of " + whose + " schemes",
                  "leave out -a");
    }
    chosen.insert(chosen.end(), matches.begin(), matches.end());
  }
  const auto is_unwanted = [&](const Trial& trial) { return !holds(chosen, trial.scheme); };
  trials.erase(std::remove_if(trials.begin(), trials.end(), is_unwanted), trials.end());
  return trials;
}

// `unknown` are schemes that were asked for and have no trial. A run that would time nothing is refused,
// since its empty results would pass for success, and replace an earlier plot.
BenchPlan plan_of(const std::vector<Trial>& trials, const std::vector<BenchPlan::Skipped>& unknown = {}) {
  BenchPlan plan;
  for (const Trial& trial : trials) {
    const Scheme& scheme = *trial.scheme;
    if (scheme.available()) {
      plan.trials.push_back(trial);
    } else {
      const std::string_view need = scheme.needs.empty() ? "another OpenSSL configuration" : scheme.needs;
      plan.skipped.push_back({std::string(scheme.name), "it needs " + std::string(need)});
    }
  }
  plan.skipped.insert(plan.skipped.end(), unknown.begin(), unknown.end());
  if (plan.trials.empty()) {
    const BenchPlan::Skipped& first = plan.skipped.front();
    throw Error(Errc::kUnavailableScheme, "none of the chosen schemes can be timed here",
                first.scheme + " cannot, because " + first.reason);
  }
  return plan;
}

}  // namespace

BenchPlan plan_schemes(const std::vector<std::string>& patterns, size_t message_bytes,
                       const Scheme* reference) {
  Schemes chosen = patterns.empty() ? usual_schemes() : Schemes();
  for (const std::string& pattern : patterns) {
    for (const Scheme* scheme : matches_of(pattern)) {
      if (!holds(chosen, scheme)) chosen.push_back(scheme);
    }
  }
  std::vector<Trial> trials;
  trials.reserve(chosen.size());
  for (const Scheme* scheme : chosen) trials.push_back({scheme, message_bytes});
  BenchPlan plan = plan_of(trials);
  if (reference == nullptr) return plan;
  require_available(*reference);
  if (!holds(chosen, reference)) plan.trials.insert(plan.trials.begin(), Trial{reference, message_bytes});
  return plan;
}

BenchPlan plan_paper(const std::vector<std::string>& patterns, const Paper& paper) {
  std::vector<Trial> trials;
  trials.reserve(paper.rows.size());
  for (const PublishedRow& row : paper.rows)
    trials.push_back({&scheme_named(row.scheme), row.message_bytes, &row});
  return plan_of(narrowed(trials, patterns, "that paper's"));
}

BenchPlan plan_repeat(const std::vector<std::string>& patterns, const SavedRun& saved) {
  std::vector<Trial> trials;
  std::vector<BenchPlan::Skipped> unknown;
  for (const SavedResult& result : saved.results) {
    if (const Scheme* scheme = find_scheme(result.scheme)) {
      trials.push_back({scheme, result.message_bytes, nullptr, result.timings});
    } else if (patterns.empty()) {
      unknown.push_back({result.scheme, "this pqsig does not have it"});
    }
  }
  return plan_of(narrowed(trials, patterns, "that file's"), unknown);
}

}  // namespace pqsig::app
