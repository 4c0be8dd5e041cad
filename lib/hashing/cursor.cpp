#include "hashing/cursor.h"

#include <fcntl.h>

#include <algorithm>

#include "base/paths.h"
#include "hashing/content_hash.h"

namespace pqsig {
namespace {

File open_at(const File& folder, std::string_view name, int flags, std::string shown) {
  const int descriptor = openat(folder.descriptor(), std::string(name).c_str(),
                                O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | flags);
  if (descriptor < 0 && errno == ENOENT) throw changed_while_read(shown);  // It was listed a moment ago.
  if (descriptor < 0) throw system_failure(Errc::kUnreadable, shown, "cannot open");
  return {descriptor, std::move(shown)};
}

}  // namespace

File open_inside(const File& folder, std::string_view name, platform::Links links) {
  return open_at(folder, name, links == platform::Links::kKeep ? O_NOFOLLOW : 0,
                 join_path(folder.name(), name));
}

// Keeps `length` bytes of the position, or starts again at the root where that is nearer.
void Cursor::retreat_to(size_t length) {
  const std::string_view left = std::string_view(position_).substr(length);
  auto steps = static_cast<size_t>(std::count(left.begin(), left.end(), '/'));
  if (2 * steps >= trail_.size()) {
    position_.clear();
    trail_.clear();
    return;
  }
  for (; steps > 0; --steps) {
    trail_.pop_back();
    current_ = open_at(current_, "..", O_DIRECTORY, folder_of(current_.name()));
    // A folder that was moved meanwhile has another parent, perhaps outside the tree.
    if (current_.status().id != trail_.back()) throw changed_while_read(current_.name());
  }
  position_.resize(length);
}

const File& Cursor::move_to(std::string_view folder) {
  retreat_to(shared_folders(position_, folder));
  for (const std::string_view component : components_of(folder.substr(position_.size()))) {
    current_ = open_at(here(), component, O_DIRECTORY | O_NOFOLLOW, join_path(here().name(), component));
    trail_.push_back(current_.status().id);
    position_.append(component).append("/");
  }
  return here();
}

std::pair<const File&, std::string> Cursor::locate(std::string_view path) {
  const size_t name_start = path.rfind('/') + 1;
  return {move_to(path.substr(0, name_start)), std::string(path.substr(name_start))};
}

}  // namespace pqsig
