// A directory as it is on disk. Links inside it are never followed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/statement.h"
#include "io/file.h"
#include "signing/content_hash.h"

namespace pqsig {

// The shortest leading part of a relative path, by components, that one of the patterns matches.
std::optional<std::string_view> excluded_part(std::string_view path,
                                              const std::vector<std::string>& patterns);

class Tree {
 public:
  // Lists everything that is not excluded. Both arguments must outlive the tree.
  Tree(const File& root, const std::vector<std::string>& exclude);

  void hash_files(const HashJob& job);
  // Lists the tree again, and throws Errc::kChanged if anything differs.
  void require_unchanged() const;
  // Throws Errc::kUnreadable at a pipe, socket or device.
  void require_signable() const;

  // In rising byte order of path. Call after hash_files, with one of its hashes.
  std::vector<Entry> entries(Hash hash) const;
  const std::vector<std::string>& excluded() const { return excluded_; }

 private:
  struct Node {
    std::string path;
    Bytes value;  // A link's target, or a file's joined digests.
    Stamp stamp;
    EntryType type;
  };

  void list_folder(const File& folder, const std::string& prefix, std::vector<std::string>& pending);

  const File& root_;
  const std::vector<std::string>& exclude_;
  std::vector<Node> nodes_;
  std::vector<std::string> excluded_;
  HashSet hashes_;
};

struct Differences {
  std::vector<std::string> modified;
  std::vector<std::string> missing;
  std::vector<std::string> added;

  size_t count() const { return modified.size() + missing.size() + added.size(); }
};

Differences compare_entries(const std::vector<Entry>& listed, const std::vector<Entry>& found);

}  // namespace pqsig
