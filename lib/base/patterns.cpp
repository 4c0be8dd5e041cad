#include "base/patterns.h"

#include <fnmatch.h>

#include <algorithm>

namespace pqsig {

bool matches_any(const std::string& path, const std::vector<std::string>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), path.c_str(), 0) == 0;
  });
}

std::optional<std::string_view> excluded_part(std::string_view path,
                                              const std::vector<std::string>& patterns) {
  for (size_t end = 0; !patterns.empty() && end < path.size();) {
    end = std::min(path.find('/', end + 1), path.size());
    if (matches_any(std::string(path.substr(0, end)), patterns)) return path.substr(0, end);
  }
  return std::nullopt;
}

}  // namespace pqsig
