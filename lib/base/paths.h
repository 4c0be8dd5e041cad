// Paths as the user typed them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pqsig/advice.h"

namespace pqsig {

inline constexpr std::string_view kSignatureSuffix = ".pqsig";

// Without the empty ones and ".".
std::vector<std::string_view> components_of(std::string_view path);

// The length of the leading folders that two relative paths share, with the last slash.
size_t shared_folders(std::string_view path, std::string_view other);

// The names that outputs have for a moment, before they are renamed into place.
std::string new_temporary_name();
bool is_temporary_name(std::string_view name);

// Each ignores trailing slashes.
std::string last_component(std::string_view path);
std::string folder_of(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);

// default_signature_path, but throws Errc::kUsage with this remedy where there is none.
std::string signature_path_for(const std::string& path, Remedy remedy);

}  // namespace pqsig
