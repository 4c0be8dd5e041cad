#include "files/tree.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/parallel.h"
#include "base/patterns.h"
#include "base/strings.h"
#include "os/folder.h"
#include "os/paths.h"

namespace pqsig {

Tree::Tree(const File& root, const TreeRules& rules) : root_(root), rules_(rules) {
  TreeCursor cursor(root);
  std::vector<std::string> pending{""};
  while (!pending.empty()) {
    const std::string prefix = std::move(pending.back());
    pending.pop_back();
    list_folder(cursor, prefix, pending);
  }
  std::sort(nodes_.begin(), nodes_.end(),
            [](const Node& left, const Node& right) { return left.path < right.path; });
  // Only now, so that a tree past the limit is refused without a system call for each entry.
  for (Node& node : nodes_) {
    FileStatus status = cursor.status(node.path, Links::kKeep);
    if (status.type == FileType::kLink) {
      status = cursor.status(node.path, rules_.links);
      if (status.is_regular()) followed_.insert(status.id);
    }
    node.stamp = status.stamp;
    if (status.is_regular()) node.type = EntryType::kFile;
    if (status.type != FileType::kLink) continue;
    node.type = EntryType::kLink;
    node.value = cursor.link_target(node.path);
  }
}

void Tree::list_folder(TreeCursor& cursor, const std::string& prefix, std::vector<std::string>& pending) {
  cursor.list(prefix, [&](const std::string& name, bool is_folder) {
    std::string path = prefix + name + (is_folder ? "/" : "");
    if (is_excluded(path, rules_.exclude)) {
      excluded_.push_back(std::move(path));
      return;
    }
    with_source(root_.name(), [&] { limits::kPath.check(path.size()); });
    if (is_folder) {
      pending.push_back(std::move(path));
      return;
    }
    with_source(root_.name(), [&] { limits::kEntries.check(nodes_.size() + 1); });
    nodes_.push_back({{std::move(path), {}, EntryType::kSpecial}, {}});
  });
}

void Tree::hash_files(const HashJob& job) {
  uint64_t total = 0;
  for (const Node& node : nodes_) total += node.type == EntryType::kFile ? node.stamp.size : 0;
  if (job.progress != nullptr) job.progress->expect(total);

  const auto hash_node = [&](Node& node, TreeCursor& cursor, unsigned threads) {
    const File file = cursor.open(node.path, rules_.links);
    if (const FileStatus now = file.status(); !now.is_regular() || now.stamp != node.stamp)
      throw changed_while_read(file.name());
    node.value = hash_file(file, {job.hashes, threads, job.progress, nullptr, job.screen});
  };
  // A file that outweighs all the others gets all the threads. The rest go in runs that share a cursor.
  std::vector<Node*> rest;
  TreeCursor cursor(root_);
  for (Node& node : nodes_) {
    if (node.type != EntryType::kFile) continue;
    if (node.stamp.size > total / 2) {
      hash_node(node, cursor, job.threads);
    } else {
      rest.push_back(&node);
    }
  }
  const size_t run = std::clamp<size_t>(rest.size() / (size_t{16} * job.threads), 1, 64);
  parallel_for(ceil_div(rest.size(), run), job.threads, [&](size_t index) {
    TreeCursor own(root_);
    for (size_t i = index * run; i < std::min(rest.size(), (index + 1) * run); ++i)
      hash_node(*rest[i], own, 1);
  });
}

void Tree::require_unchanged() const {
  const Tree again(root_, rules_);
  const auto same = [](const Node& left, const Node& right) {
    return left.path == right.path && left.stamp == right.stamp;
  };
  if (!std::equal(nodes_.begin(), nodes_.end(), again.nodes_.begin(), again.nodes_.end(), same)) {
    throw changed_while_read(root_.name());
  }
}

void Tree::require_signable() const {
  for (const Node& node : nodes_) {
    if (node.type != EntryType::kSpecial) continue;
    throw Error(Errc::kUnreadable, join_path(root_.name(), node.path) + ": is a pipe, socket or device",
                "remove it, or leave it out with --exclude");
  }
}

void Tree::move_into(Content& content) {
  content.nodes.clear();
  content.nodes.reserve(nodes_.size());
  for (Node& node : nodes_) content.nodes.push_back(std::move(static_cast<Content::Node&>(node)));
  content.excluded = std::move(excluded_);
}

}  // namespace pqsig
