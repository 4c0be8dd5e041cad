#include "base/paths.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "base/strings.h"
#include "pqsig/error.h"
#include "pqsig/paths.h"

namespace pqsig {
namespace {

constexpr std::string_view kTemporaryPrefix = ".pqsig-";
constexpr std::string_view kTemporarySuffix = ".tmp";

std::string_view without_trailing_slashes(std::string_view path) {
  return path.substr(0, path.find_last_not_of('/') + 1);
}

}  // namespace

std::vector<std::string_view> components_of(std::string_view path) {
  std::vector<std::string_view> components;
  while (!path.empty()) {
    const std::string_view component = path.substr(0, path.find('/'));
    if (!component.empty() && component != ".") components.push_back(component);
    path.remove_prefix(std::min(path.size(), component.size() + 1));
  }
  return components;
}

size_t shared_folders(std::string_view path, std::string_view other) {
  const auto differing = std::mismatch(path.begin(), path.end(), other.begin(), other.end()).first;
  return path.substr(0, static_cast<size_t>(differing - path.begin())).rfind('/') + 1;
}

std::string new_temporary_name() {
  static std::atomic<unsigned> counter{0};
  return std::string(kTemporaryPrefix)
      .append(std::to_string(getpid()))
      .append("-")
      .append(std::to_string(counter++))
      .append(kTemporarySuffix);
}

bool is_temporary_name(std::string_view name) {
  return starts_with(name, kTemporaryPrefix) && ends_with(name, kTemporarySuffix);
}

std::string last_component(std::string_view path) {
  path = without_trailing_slashes(path);
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string folder_of(std::string_view path) {
  const size_t slash = without_trailing_slashes(path).rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string join_path(std::string_view folder, std::string_view name) {
  return std::string(without_trailing_slashes(folder)).append("/").append(name);
}

std::string_view signature_suffix_of(std::string_view path, SignatureFormat format) {
  for (const SignatureFormat kind : {SignatureFormat::kPqsig, format}) {
    if (ends_with(path, signature_suffix(kind))) return signature_suffix(kind);
  }
  return {};
}

std::string signature_path_beside(const std::string& path, SignatureFormat format) {
  const std::string name = last_component(path);
  if (path == "-" || name.empty() || name == "." || name == "..") return "";
  return std::string(without_trailing_slashes(path)).append(signature_suffix(format));
}

std::string default_signature_path(const std::string& path) {
  return signature_path_beside(path, SignatureFormat::kPqsig);
}

std::string signature_path_for(const std::string& path, SignatureFormat format, Remedy remedy) {
  std::string beside = signature_path_beside(path, format);
  if (!beside.empty()) return beside;
  throw Error(Errc::kUsage,
              (path == "-" ? "stdin" : path) + ": has no name to add " +
                  std::string(signature_suffix(format)) + " to",
              remedy);
}

}  // namespace pqsig
