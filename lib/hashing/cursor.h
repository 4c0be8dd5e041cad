// Moving about inside a tree, without ever following a link out of it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/file.h"

namespace pqsig {

// Opens for reading, without waiting on a pipe.
File open_inside(const File& folder, std::string_view name, platform::Links links);

// Opens folders one component at a time, and goes back up as far as two paths differ. It holds one
// descriptor, whatever the depth.
class Cursor {
 public:
  explicit Cursor(const File& root) : root_(root) {}

  // `folder` is relative to the root, and is empty or ends with a slash.
  const File& move_to(std::string_view folder);

  // The folder that holds a relative path, and its name there.
  std::pair<const File&, std::string> locate(std::string_view path);

 private:
  const File& here() const { return position_.empty() ? root_ : current_; }
  void retreat_to(size_t length);

  const File& root_;
  File current_;
  std::string position_;
  std::vector<FileId> trail_;  // Of each folder in position_.
};

}  // namespace pqsig
