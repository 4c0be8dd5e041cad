#include "base/patterns.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/paths.h"
#include "base/strings.h"

namespace pqsig {
namespace {

// Where the set that opens at `start` closes, or npos if that bracket is an ordinary character.
size_t end_of_set(std::string_view pattern, size_t start) {
  size_t at = start + 1;
  if (pattern.substr(at, 1) == "^" || pattern.substr(at, 1) == "!") ++at;
  for (const size_t first = at; at < pattern.size(); ++at) {
    if (pattern[at] == ']' && at != first) return at;
    if (pattern[at] == '\\') {
      ++at;
    } else if (const size_t end = pattern.find(":]", at + 2);
               pattern.substr(at, 2) == "[:" && end != std::string_view::npos) {
      at = end + 1;
    }
  }
  return std::string_view::npos;
}

// glibc reads [^a] as a negation only while POSIXLY_CORRECT is unset. [!a] is one everywhere.
std::string with_portable_negation(std::string pattern) {
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '\\') {
      ++at;
    } else if (const size_t end = pattern[at] == '[' ? end_of_set(pattern, at) : std::string::npos;
               end != std::string::npos) {
      if (pattern[at + 1] == '^') pattern[at + 1] = '!';
      at = end;
    }
  }
  return pattern;
}

}  // namespace

bool matches_pattern(const std::string& text, const std::string& pattern) {
  if (!contains(pattern, "[^")) return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  return fnmatch(with_portable_negation(pattern).c_str(), text.c_str(), 0) == 0;
}

bool matches_any(const std::string& path, const std::vector<std::string>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const std::string& pattern) { return matches_pattern(path, pattern); });
}

std::optional<std::string_view> excluded_part(std::string_view path, const std::vector<std::string>& patterns,
                                              std::string_view cleared) {
  if (patterns.empty()) return std::nullopt;
  for (size_t end = shared_folders(path, cleared); end < path.size();) {
    end = std::min(path.find('/', end + 1), path.size());
    if (matches_any(std::string(path.substr(0, end)), patterns)) return path.substr(0, end);
  }
  return std::nullopt;
}

std::vector<std::string> unused_patterns(const std::vector<std::string>& patterns,
                                         const std::vector<std::string>& paths) {
  std::vector<std::string> unused;
  for (const std::string& pattern : patterns) {
    const auto matches = [&](const std::string& path) { return matches_pattern(path, pattern); };
    if (std::none_of(paths.begin(), paths.end(), matches)) unused.push_back(pattern);
  }
  return unused;
}

}  // namespace pqsig
