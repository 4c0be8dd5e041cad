#include "pqsig/registry.h"

#include <algorithm>
#include <mutex>
#include <string>

#include "base/patterns.h"
#include "base/strings.h"
#include "pqsig/error.h"
#include "registry/names.h"
#include "registry/suggestion.h"
#include "registry/table.h"

namespace pqsig {
namespace {

constexpr std::string_view kDefaultName = "stern-1+ed25519";

enum class Hybrids { kDefaultOnly, kAll };

// The schemes that the program added.
struct Additions {
  std::mutex mutex;
  std::vector<const Scheme*> schemes;
};

Additions& additions() {
  static Additions instance;
  return instance;
}

std::vector<const Scheme*> built_in(Hybrids hybrids) {
  std::vector<const Scheme*> schemes;
  for (const TableEntry& row : kBuiltInSchemes) {
    schemes.push_back(row.scheme);
    if (row.hybrid == nullptr) continue;
    if (row.hybrid->name == kDefaultName) {
      schemes.insert(schemes.begin(), row.hybrid);
    } else if (hybrids == Hybrids::kAll) {
      schemes.push_back(row.hybrid);
    }
  }
  return schemes;
}

std::vector<const Scheme*> with_additions(std::vector<const Scheme*> schemes) {
  const std::lock_guard<std::mutex> lock(additions().mutex);
  schemes.insert(schemes.end(), additions().schemes.begin(), additions().schemes.end());
  return schemes;
}

const Scheme* find_among(const std::vector<const Scheme*>& schemes, std::string_view name) {
  const auto found =
      std::find_if(schemes.begin(), schemes.end(), [&](auto* scheme) { return scheme->name == name; });
  return found == schemes.end() ? nullptr : *found;
}

const Scheme* find_built_in(std::string_view name) {
  static const std::vector<const Scheme*> schemes = built_in(Hybrids::kAll);
  return find_among(schemes, name);
}

[[noreturn]] void reject_name(std::string_view name) {
  const Scheme* meant = scheme_meant_by(lower_case(name.substr(0, kMostSchemeNameBytes)),
                                        with_additions(built_in(Hybrids::kAll)));
  throw Error(Errc::kUnknownScheme, "unknown scheme " + in_quotes(name),
              meant != nullptr && !is_insecure(meant->status)
                  ? "did you mean " + std::string(meant->name) + "? 'pqsig schemes' lists them all"
                  : "'pqsig schemes' lists the names");
}

}  // namespace

const Scheme& default_scheme() { return scheme_named(kDefaultName); }

std::vector<const Scheme*> all_schemes() { return with_additions(built_in(Hybrids::kDefaultOnly)); }

void register_scheme(const Scheme& scheme) {
  if (!is_scheme_name(scheme.name)) {
    throw Error(Errc::kUsage, in_quotes(scheme.name) + " cannot be the name of a scheme",
                "use up to 64 printable ASCII characters, without capitals or spaces");
  }
  const std::lock_guard<std::mutex> lock(additions().mutex);
  const Scheme* holder = find_built_in(scheme.name);
  if (holder == nullptr) holder = find_among(additions().schemes, scheme.name);
  if (holder == nullptr) return additions().schemes.push_back(&scheme);
  if (holder == &scheme) return;
  throw Error(Errc::kUsage, "another scheme has the name " + in_quotes(scheme.name),
              "choose a name of your own");
}

const Scheme* find_scheme(std::string_view name) {
  const std::string lower = lower_case(name);
  const Scheme* scheme = find_built_in(lower);
  return scheme != nullptr ? scheme : find_among(with_additions({}), lower);
}

const Scheme& scheme_in_file(std::string_view name) {
  const Scheme* scheme = find_scheme(name);
  if (scheme == nullptr || scheme->name != name) throw missing_scheme(name);
  return *scheme;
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
  const auto fits = [&](std::string_view name) { return matches_pattern(std::string(name), lower); };
  const std::vector<const Scheme*> listed = all_schemes();
  for (const Scheme* scheme : with_additions(built_in(Hybrids::kAll))) {
    if (!fits(scheme->name)) continue;
    const std::string_view first_half = scheme->name.substr(0, scheme->name.rfind('+'));
    if (find_among(listed, scheme->name) != nullptr || !fits(first_half)) matches.push_back(scheme);
  }
  if (matches.empty()) reject_name(pattern);
  return matches;
}

}  // namespace pqsig
