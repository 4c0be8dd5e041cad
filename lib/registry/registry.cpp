#include "pqsig/registry.h"

#include <fnmatch.h>

#include <algorithm>
#include <numeric>
#include <string>

#include "pqsig/error.h"
#include "schemes/table.h"

namespace pqsig {
namespace {

constexpr std::string_view kDefaultName = "stern-1+ed25519";

std::vector<const Scheme*> registered(bool with_all_hybrids) {
  std::vector<const Scheme*> schemes;
  for (const SchemeTable& table :
       {standard_table(), zk_table(), sdith_table(), mq_table(), pqsigrm_table(), emle_table()}) {
    for (const TableEntry& row : table) {
      schemes.push_back(row.scheme);
      if (row.hybrid == nullptr) continue;
      if (row.hybrid->name == kDefaultName) {
        schemes.insert(schemes.begin(), row.hybrid);
      } else if (with_all_hybrids) {
        schemes.push_back(row.hybrid);
      }
    }
  }
  return schemes;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replace = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

[[noreturn]] void reject_name(std::string_view name) {
  const std::string lower = lower_case(name.substr(0, 64));
  const std::vector<const Scheme*> schemes = registered(true);
  const Scheme* nearest = *std::min_element(schemes.begin(), schemes.end(), [&](auto* left, auto* right) {
    return edit_distance(lower, left->name) < edit_distance(lower, right->name);
  });
  throw Error(Errc::kUnknownScheme, "unknown scheme '" + std::string(name) + "'",
              "did you mean " + std::string(nearest->name) + "? 'pqsig schemes' lists them all");
}

}  // namespace

const Scheme& default_scheme() { return scheme_named(kDefaultName); }

std::vector<const Scheme*> all_schemes() { return registered(false); }

const Scheme* find_scheme(std::string_view name) {
  static const std::vector<const Scheme*> schemes = registered(true);
  const std::string lower = lower_case(name);
  const auto found =
      std::find_if(schemes.begin(), schemes.end(), [&](auto* scheme) { return scheme->name == lower; });
  return found == schemes.end() ? nullptr : *found;
}

const Scheme& scheme_named(std::string_view name) {
  const Scheme* scheme = find_scheme(name);
  if (scheme == nullptr) reject_name(name);
  return *scheme;
}

std::vector<const Scheme*> schemes_matching(std::string_view pattern) {
  if (const Scheme* exact = find_scheme(pattern)) return {exact};
  const std::string lower = lower_case(pattern);
  std::vector<const Scheme*> matches;
  for (const Scheme* scheme : all_schemes()) {
    if (fnmatch(lower.c_str(), std::string(scheme->name).c_str(), 0) == 0) matches.push_back(scheme);
  }
  if (matches.empty()) reject_name(pattern);
  return matches;
}

}  // namespace pqsig
