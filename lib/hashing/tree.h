// A directory as it is on disk. Links inside it are never followed.
#pragma once

#include <string>
#include <vector>

#include "hashing/content_hash.h"
#include "io/file.h"

namespace pqsig {

class Tree {
 public:
  // Lists everything that is not excluded. Both arguments must outlive the tree.
  Tree(const File& root, const std::vector<std::string>& exclude);

  void hash_files(const HashJob& job);
  // Lists the tree again, and throws Errc::kChanged if anything differs.
  void require_unchanged() const;
  // Throws Errc::kUnreadable at a pipe, socket or device.
  void require_signable() const;

  // Call last.
  void move_into(Content& content);

 private:
  struct Node : Content::Node {
    Stamp stamp;
  };

  void list_folder(const File& folder, const std::string& prefix, std::vector<std::string>& pending);

  const File& root_;
  const std::vector<std::string>& exclude_;
  std::vector<Node> nodes_;
  std::vector<std::string> excluded_;
};

}  // namespace pqsig
