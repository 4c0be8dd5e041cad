// Paths as the user typed them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pqsig {

inline constexpr std::string_view kSignatureSuffix = ".pqsig";

// Without the empty ones and ".".
std::vector<std::string_view> components_of(std::string_view path);

// Each ignores trailing slashes.
std::string last_component(std::string_view path);
std::string folder_of(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);

// PATH.pqsig. Throws Errc::kUsage, naming `option`, for a path with no name of its own, such as ".".
std::string signature_path_for(const std::string& path, const char* option);

// Absolute, with every link followed. Only the folder needs to exist; throws Errc::kWriteFailed if it
// does not.
std::string resolve_output(const std::string& path);

}  // namespace pqsig
