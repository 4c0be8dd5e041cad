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

// Those components, joined again.
inline std::string plain_relative_path(std::string_view path) {
  std::string plain;
  for (const std::string_view component : components_of(path))
    plain.append(plain.empty() ? "" : "/").append(component);
  return plain;
}

// A name to sign or to expect, without the slash that a shell adds when it completes a folder.
inline std::string_view without_final_slashes(std::string_view name) {
  const size_t last = name.find_last_not_of('/');
  return last == std::string_view::npos ? name : name.substr(0, last + 1);
}

// Whether the path is absolute, on any system, or passes through "..".
inline bool leaves_its_folder(std::string_view path) {
  const std::vector<std::string_view> components = components_of(path);
  const bool has_drive = path.size() > 2 && path.substr(1, 2) == ":/";
  return has_drive || path.substr(0, 1) == "/" || std::count(components.begin(), components.end(), "..") != 0;
}

// The length of the leading folders that two paths share, with the last slash.
inline size_t shared_folders(std::string_view path, std::string_view other) {
  const auto differing = std::mismatch(path.begin(), path.end(), other.begin(), other.end()).first;
  return path.substr(0, static_cast<size_t>(differing - path.begin())).rfind('/') + 1;
}

}  // namespace pqsig
