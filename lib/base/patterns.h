// Shell patterns, as fnmatch reads them with no flags: a `*` also matches slashes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pqsig {

bool matches_pattern(const std::string& text, const std::string& pattern);
bool matches_any(const std::string& path, const std::vector<std::string>& patterns);

// The shortest leading part of a relative path, by components, that one of the patterns matches. `cleared` is
// a path for which there was none; the folders that the two share are not tried again.
std::optional<std::string_view> excluded_part(std::string_view path, const std::vector<std::string>& patterns,
                                              std::string_view cleared = {});

// The patterns that match none of these paths.
std::vector<std::string> unused_patterns(const std::vector<std::string>& patterns,
                                         const std::vector<std::string>& paths);

}  // namespace pqsig
