// The shell patterns that leave paths out of a directory. A `*` also matches slashes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pqsig {

bool matches_any(const std::string& path, const std::vector<std::string>& patterns);

// The shortest leading part of a relative path, by components, that one of the patterns matches.
std::optional<std::string_view> excluded_part(std::string_view path,
                                              const std::vector<std::string>& patterns);

}  // namespace pqsig
