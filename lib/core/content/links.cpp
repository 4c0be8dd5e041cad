// Links that lead to something that a directory's signature does not cover.
#include <algorithm>
#include <map>

#include "base/patterns.h"
#include "base/strings.h"
#include "content/content.h"

namespace pqsig {
namespace {

// Those of some sorted paths that start alike. Narrowing them never reads that start again.
class Matches {
 public:
  Matches() = default;
  explicit Matches(Span<const std::string_view> paths, size_t shared = 0) : paths_(paths), shared_(shared) {}

  Matches followed_by(std::string_view part) const {
    const auto next = [&](std::string_view path) { return path.substr(shared_, part.size()); };
    const auto* first =
        std::partition_point(paths_.begin(), paths_.end(), [&](auto path) { return next(path) < part; });
    const auto* last =
        std::partition_point(first, paths_.end(), [&](auto path) { return next(path) == part; });
    return Matches({first, static_cast<size_t>(last - first)}, shared_ + part.size());
  }
  bool empty() const { return paths_.empty(); }
  // The path that is nothing but their start, or null.
  const std::string_view* whole() const {
    return !empty() && paths_[0].size() == shared_ ? paths_.data() : nullptr;
  }

 private:
  Span<const std::string_view> paths_;
  size_t shared_ = 0;
};

// Resolves links as the system would, but by the listed entries alone, so that the answer holds wherever the
// tree is put. Each link is resolved once, however many others pass through it.
class LinkResolver {
 public:
  explicit LinkResolver(const Content& tree) : tree_(tree) {
    for (const std::string& path : tree.excluded)
      exit_texts_.push_back(lower_case(path.substr(0, path.find_last_not_of('/') + 1)));
    for (const Content::Node& node : tree.nodes) {
      listed_.push_back(node.path);
      if (node.type == EntryType::kLink) exit_texts_.push_back(lower_case(node.path));
    }
    exits_.assign(exit_texts_.begin(), exit_texts_.end());
    std::sort(exits_.begin(), exits_.end());
    top_ = {nullptr, Matches(listed_), Matches(exits_)};
  }

  bool leaves_signed_content(const Content::Node& link) {
    if (ends_.count(&link) == 0) resolve(link);
    return ends_.at(&link).state == State::kOutside;
  }

 private:
  // With the paths beneath it.
  struct Folder {
    const Folder* parent = nullptr;
    Matches listed;
    Matches exits;
  };
  enum class State { kInside, kOutside, kLoop };
  struct Position {
    State state;
    const Folder* folder = nullptr;
    size_t depth = 0;  // Of names beneath that folder, under which nothing is known.
  };
  struct Walk {
    const Content::Node* link;
    std::string_view ahead;
    Position position;
  };

  static std::string_view take_component(std::string_view& path) {
    const std::string_view component = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), component.size() + 1));
    return component;
  }

  // Without recursion, because a chain may be as long as the tree is large.
  void resolve(const Content::Node& first) {
    std::vector<Walk> walks{start(first)};
    while (!walks.empty()) {
      Walk& walk = walks.back();
      if (walk.position.state != State::kInside || walk.ahead.empty()) {
        const Position end = ends_.at(walk.link) = walk.position;
        walks.pop_back();
        if (!walks.empty()) walks.back().position = end;
      } else if (const Content::Node* link = step(walk.position, take_component(walk.ahead))) {
        if (const auto known = ends_.find(link); known != ends_.end()) {
          walk.position = known->second;
        } else {
          walks.push_back(start(*link));
        }
      }
    }
  }

  Walk start(const Content::Node& link) {
    ends_.emplace(&link, Position{State::kLoop});  // For a walk that meets it again before it has ended.
    const std::string_view target = as_text(link.value);
    Position position{starts_with(target, "/") ? State::kOutside : State::kInside, &top_};
    for (std::string_view path = link.path; contains(path, "/");) enter(position, take_component(path));
    return {&link, target, position};
  }

  // Moves by one component. If that is a link, it is returned instead.
  const Content::Node* step(Position& position, std::string_view name) {
    if (name.empty() || name == ".") return nullptr;
    if (position.depth != 0) {
      position.depth = name == ".." ? position.depth - 1 : position.depth + 1;
    } else if (name == "..") {
      position.folder = position.folder->parent;
      if (position.folder == nullptr) position.state = State::kOutside;
    } else {
      const Matches listed = position.folder->listed.followed_by(name);
      const Content::Node* node =
          listed.whole() != nullptr ? &tree_.nodes[listed.whole() - listed_.data()] : nullptr;
      if (node != nullptr && node->type == EntryType::kLink) return node;
      const bool is_in_tree = node != nullptr || !listed.followed_by("/").empty();
      if (!is_in_tree && position.folder->exits.followed_by(lower_case(name)).whole() != nullptr)
        position.state = State::kOutside;
      enter(position, name);
    }
    return nullptr;
  }

  void enter(Position& position, std::string_view name) {
    const Folder* parent = position.folder;
    const Folder folder{parent, parent->listed.followed_by(name).followed_by("/"),
                        parent->exits.followed_by(lower_case(name)).followed_by("/")};
    if (folder.listed.empty() && folder.exits.empty()) {
      position.depth = 1;
    } else {
      position.folder = &folders_.try_emplace({parent, name}, folder).first->second;
    }
  }

  const Content& tree_;
  std::vector<std::string_view> listed_;  // The path of each node.
  // What was excluded, and the links, in lower case: Windows and macOS reach them by any letter case.
  std::vector<std::string> exit_texts_;
  std::vector<std::string_view> exits_;
  Folder top_;
  std::map<std::pair<const Folder*, std::string_view>, Folder> folders_;  // By parent and name.
  std::map<const Content::Node*, Position> ends_;
};

}  // namespace

std::vector<std::string> Content::outside_links() const {
  std::optional<LinkResolver> resolver;
  std::vector<std::string> links;
  for (const Node& node : nodes) {
    if (node.type != EntryType::kLink) continue;
    if (!resolver) resolver.emplace(*this);
    if (resolver->leaves_signed_content(node)) links.push_back(node.path);
  }
  return links;
}

std::string describe_outside_links(const std::vector<std::string>& links) {
  return "no content is signed behind " + counted(links.size(), "link") +
         " leading outside the signed tree: " + some_of(links);
}

std::string outside_links_hint(const std::vector<std::string>& links) {
  return "pass --outside-links to take them as text, or " +
         with_value("--exclude", literal_pattern(links.at(0))) +
         " to leave one out; links to files can instead be signed, and then verified, with --follow-links";
}

}  // namespace pqsig
