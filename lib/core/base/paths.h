// Relative paths as a directory's signature lists them, with slashes on every system.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace pqsig {

// Without the empty ones and ".".
inline std::vector<std::string_view> components_of(std::string_view path) {
  std::vector<std::string_view> components;
  while (!path.empty()) {
    const std::string_view component = path.substr(0, path.find('/'));
    if (!component.empty() && component != ".") components.push_back(component);
    path.remove_prefix(std::min(path.size(), component.size() + 1));
  }
  return components;
}

inline std::string path_of(const std::vector<std::string_view>& components) {
  std::string path;
  for (const std::string_view component : components) path.append(path.empty() ? "" : "/").append(component);
  return path;
}

inline std::string plain_relative_path(std::string_view path) { return path_of(components_of(path)); }

// A name to sign or to expect, without the slash that a shell adds when it completes a folder.
inline std::string_view without_final_slashes(std::string_view name) {
  const size_t last = name.find_last_not_of('/');
  return last == std::string_view::npos ? name : name.substr(0, last + 1);
}

// On any system.
inline bool is_absolute_path(std::string_view path) {
  return path.substr(0, 1) == "/" || (path.size() > 2 && path.substr(1, 2) == ":/");
}

inline bool leaves_its_folder(std::string_view path) {
  const std::vector<std::string_view> components = components_of(path);
  return is_absolute_path(path) || std::count(components.begin(), components.end(), "..") != 0;
}

// The length of the leading folders that two paths share, with the last slash.
inline size_t shared_folders(std::string_view path, std::string_view other) {
  const auto differing = std::mismatch(path.begin(), path.end(), other.begin(), other.end()).first;
  return path.substr(0, static_cast<size_t>(differing - path.begin())).rfind('/') + 1;
}

}  // namespace pqsig
