#include "signing/tree.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/buffer.h"
#include "base/context.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "io/folder.h"
#include "io/paths.h"

namespace pqsig {
namespace {

bool matches_any(const std::string& path, const std::vector<std::string>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), path.c_str(), 0) == 0;
  });
}

File open_inside(const File& folder, std::string_view name, int flags) {
  std::string shown = join_path(folder.name(), name);
  const int descriptor = openat(folder.descriptor(), std::string(name).c_str(),
                                O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | flags);
  if (descriptor < 0) throw system_failure(Errc::kUnreadable, shown, "cannot open");
  return {descriptor, std::move(shown)};
}

// Opens folders one component at a time, so that a link swapped in cannot lead out of the tree. It holds
// one descriptor, whatever the depth.
class Cursor {
 public:
  explicit Cursor(const File& root) : root_(root) {}

  // `folder` is relative to the root, and is empty or ends with a slash.
  const File& move_to(std::string_view folder) {
    if (!starts_with(folder, position_)) position_.clear();
    for (const std::string_view component : components_of(folder.substr(position_.size()))) {
      current_ = open_inside(here(), component, O_DIRECTORY);
      position_.append(component).append("/");
    }
    return here();
  }

  // The folder that holds a relative path, and its name there.
  std::pair<const File&, std::string> locate(std::string_view path) {
    const size_t name_start = path.rfind('/') + 1;
    return {move_to(path.substr(0, name_start)), std::string(path.substr(name_start))};
  }

 private:
  const File& here() const { return position_.empty() ? root_ : current_; }

  const File& root_;
  File current_;
  std::string position_;
};

Bytes read_link(const File& folder, const std::string& name) {
  std::array<char, limits::kLinkTarget.most + 1> target{};
  const ssize_t size = readlinkat(folder.descriptor(), name.c_str(), target.data(), target.size());
  if (size < 0) throw system_failure(Errc::kUnreadable, join_path(folder.name(), name), "cannot read");
  limits::kLinkTarget.check(static_cast<size_t>(size));
  return {target.begin(), target.begin() + size};
}

}  // namespace

std::optional<std::string_view> excluded_part(std::string_view path,
                                              const std::vector<std::string>& patterns) {
  for (size_t end = 0; !patterns.empty() && end < path.size();) {
    end = std::min(path.find('/', end + 1), path.size());
    if (matches_any(std::string(path.substr(0, end)), patterns)) return path.substr(0, end);
  }
  return std::nullopt;
}

Tree::Tree(const File& root, const std::vector<std::string>& exclude) : root_(root), exclude_(exclude) {
  Cursor cursor(root);
  std::vector<std::string> pending{""};
  while (!pending.empty()) {
    const std::string prefix = std::move(pending.back());
    pending.pop_back();
    list_folder(cursor.move_to(prefix), prefix, pending);
  }
  std::sort(nodes_.begin(), nodes_.end(),
            [](const Node& left, const Node& right) { return left.path < right.path; });
  // Only now, so that a tree past the limit is refused without a system call for each entry.
  for (Node& node : nodes_) {
    const auto [folder, name] = cursor.locate(node.path);
    const FileStatus status = status_inside(folder, name);
    node.stamp = Stamp(status);
    if (S_ISREG(status.st_mode)) node.type = EntryType::kFile;
    if (!S_ISLNK(status.st_mode)) continue;
    node.type = EntryType::kLink;
    node.value = read_link(folder, name);
  }
}

void Tree::list_folder(const File& folder, const std::string& prefix, std::vector<std::string>& pending) {
  for_each_name(folder, [&](const std::string& name, bool is_folder) {
    std::string path = prefix + name;
    if (matches_any(path, exclude_)) {
      excluded_.push_back(std::move(path));
      return;
    }
    naming(root_.name(), [&] { limits::kPath.check(path.size()); });
    if (is_folder) {
      pending.push_back(path + "/");
      return;
    }
    naming(root_.name(), [&] { limits::kEntries.check(nodes_.size() + 1); });
    nodes_.push_back({std::move(path), {}, {}, EntryType::kSpecial});
  });
}

void Tree::hash_files(const HashJob& job) {
  hashes_ = job.hashes;
  uint64_t total = 0;
  for (const Node& node : nodes_) total += node.type == EntryType::kFile ? node.stamp.size : 0;
  if (job.progress != nullptr) job.progress->expect(total);

  const auto hash_node = [&](Node& node, Cursor& cursor, unsigned threads) {
    const auto [folder, name] = cursor.locate(node.path);
    const File file = open_inside(folder, name, 0);
    if (!S_ISREG(file.status().st_mode)) throw changed_while_read(file.name());
    node.value = hash_file(file, {job.hashes, threads, job.progress});
  };
  // A file that outweighs all the others gets all the threads. The rest go in runs that share a cursor.
  std::vector<Node*> rest;
  Cursor cursor(root_);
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
    Cursor own(root_);
    for (size_t i = index * run; i < std::min(rest.size(), (index + 1) * run); ++i)
      hash_node(*rest[i], own, 1);
  });
}

void Tree::require_unchanged() const {
  const Tree again(root_, exclude_);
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

std::vector<Entry> Tree::entries(Hash hash) const {
  std::vector<Entry> entries;
  entries.reserve(nodes_.size());
  for (const Node& node : nodes_) {
    const ByteView value = node.value;
    entries.push_back(
        {node.path, node.type, node.type == EntryType::kFile ? hashes_.pick(value, hash) : value});
  }
  return entries;
}

Differences compare_entries(const std::vector<Entry>& listed, const std::vector<Entry>& found) {
  Differences differences;
  auto next = found.begin();
  for (const Entry& entry : listed) {
    for (; next != found.end() && next->path < entry.path; ++next) differences.added.emplace_back(next->path);
    if (next == found.end() || next->path != entry.path) {
      differences.missing.emplace_back(entry.path);
    } else if (!same_content(entry, *next++)) {
      differences.modified.emplace_back(entry.path);
    }
  }
  for (; next != found.end(); ++next) differences.added.emplace_back(next->path);
  return differences;
}

}  // namespace pqsig
