// Paths as the user typed them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pqsig/advice.h"
#include "pqsig/signature_format.h"

namespace pqsig {

// The suffix that marks this path as a signature, or nothing. SSH signatures stand beside pqsig's own, so
// both suffixes count for them.
std::string_view signature_suffix_of(std::string_view path, SignatureFormat format);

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

// signature_path_beside, but throws Errc::kUsage with this remedy where there is none.
std::string signature_path_for(const std::string& path, SignatureFormat format, Remedy remedy);

}  // namespace pqsig
