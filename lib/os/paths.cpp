// The path operations that are the same on every system.
#include "os/paths.h"

#include <filesystem>

#include "os/file.h"

namespace pqsig {
namespace {

namespace fs = std::filesystem;

fs::path trimmed(std::string_view text) {
  const fs::path path = fs::u8path(text);
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

std::string with_slashes(std::string_view path) { return trimmed(path).generic_u8string(); }
std::string last_component(std::string_view path) { return trimmed(path).filename().u8string(); }

std::string folder_of(std::string_view path) {
  const fs::path folder = trimmed(path).parent_path();
  return folder.empty() ? "." : folder.generic_u8string();
}

std::string join_path(std::string_view folder, std::string_view name) {
  return (trimmed(folder) / fs::u8path(name)).generic_u8string();
}

bool starts_at_root(std::string_view path) { return fs::u8path(path).has_root_directory(); }

bool name_exists(const std::string& path) { return status_of_name(path).has_value(); }

bool is_directory(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return path != "-" && status && status->is_directory();
}

std::string own_name(const std::string& path) {
  if (uses_stdin(path) || names_open_stream(path)) return "";
  const std::string name = last_component(spelt_as_on_disk(path));
  // NAME/. is called NAME, even if that is a link.
  if (name == "." && folder_of(path) != ".") return own_name(folder_of(path));
  return name == "." || name == ".." ? last_component(resolve_output(path)) : name;
}

bool is_same_pipe(const std::string& path, const std::string& other) {
  const std::optional<FileStatus> status = status_of(path);
  if (!status || status->type != FileType::kPipe) return false;
  const std::optional<FileStatus> second = status_of(other);
  return second && second->id == status->id;
}

}  // namespace pqsig
