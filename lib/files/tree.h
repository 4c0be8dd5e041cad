// A directory as it is on disk. A link inside it never leads the walk into another folder.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "files/reading.h"
#include "os/file.h"
#include "pqsig/hashing.h"

namespace pqsig {

struct TreeRules {
  const std::vector<std::string>& exclude;
  Links links;  // If followed, a link to a regular file stands for that file.
};

inline TreeRules tree_rules(const ReadOptions& options) {
  return {options.exclude, options.follow_links ? Links::kFollow : Links::kKeep};
}

class Tree {
 public:
  // Lists everything that is not excluded. Both arguments must outlive the tree.
  Tree(const File& root, const TreeRules& rules);

  void hash_files(const HashJob& job);
  // Lists the tree again, and throws Errc::kChanged if anything differs.
  void require_unchanged() const;
  // Throws Errc::kUnreadable at a pipe, socket or device.
  void require_signable() const;

  // The files that links stood for.
  const std::set<FileId>& followed() const { return followed_; }
  // Call last.
  void move_into(Content& content);

 private:
  struct Node : Content::Node {
    Stamp stamp;
  };

  void list_folder(TreeCursor& cursor, const std::string& prefix, std::vector<std::string>& pending);

  const File& root_;
  const TreeRules& rules_;
  std::vector<Node> nodes_;
  std::vector<std::string> excluded_;
  std::set<FileId> followed_;
};

}  // namespace pqsig
