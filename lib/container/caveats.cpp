#include "container/caveats.h"

#include <set>

#include "base/paths.h"
#include "base/strings.h"

namespace pqsig {
namespace {

// Resolves links as the system would, but by the listed entries alone, so that the answer holds wherever the
// tree is put.
class LinkResolver {
 public:
  explicit LinkResolver(const Content& tree)
      : tree_(tree), excluded_(tree.excluded.begin(), tree.excluded.end()) {}

  bool leaves_signed_content(const Content::Node& link) const {
    constexpr unsigned kMostLinks = 64;  // More than any system follows.
    std::string position = link.path;
    std::vector<std::string_view> ahead;  // The next component is last.
    unsigned followed = 0;
    for (const Content::Node* node = &link; followed < kMostLinks;) {
      if (node != nullptr && node->type == EntryType::kLink) {
        if (starts_with(as_text(node->value), "/")) return true;
        const std::vector<std::string_view> target = components_of(as_text(node->value));
        ahead.insert(ahead.end(), target.rbegin(), target.rend());
        go_up(position);
        ++followed;
      }
      if (ahead.empty()) return false;
      const std::string_view component = ahead.back();
      ahead.pop_back();
      if (component != "..") {
        position.append(position.empty() ? "" : "/").append(component);
      } else if (position.empty()) {
        return true;
      } else {
        go_up(position);
      }
      if (excluded_.count(position) != 0) return true;
      node = tree_.find(position);
    }
    return false;
  }

 private:
  static void go_up(std::string& position) {
    const size_t slash = position.rfind('/');
    position.resize(slash == std::string::npos ? 0 : slash);
  }

  const Content& tree_;
  std::set<std::string_view> excluded_;
};

std::string some_of(const std::vector<std::string_view>& paths) {
  constexpr size_t kMostNamed = 10;
  std::string list;
  for (size_t i = 0; i < std::min(paths.size(), kMostNamed); ++i)
    list += (i == 0 ? "" : ", ") + in_quotes(paths[i]);
  if (paths.size() > kMostNamed) list += " and " + std::to_string(paths.size() - kMostNamed) + " more";
  return list;
}

}  // namespace

std::vector<Warning> tree_caveats(const Content& content) {
  const LinkResolver resolver(content);
  std::vector<std::string_view> leaving;
  std::vector<std::string_view> temporary;
  for (const Content::Node& node : content.nodes) {
    const std::string_view path = node.path;
    if (node.type == EntryType::kLink && resolver.leaves_signed_content(node)) leaving.push_back(path);
    if (is_temporary_name(path.substr(path.rfind('/') + 1))) temporary.push_back(path);
  }
  std::vector<Warning> warnings;
  if (!leaving.empty()) {
    warnings.push_back({"no content is signed behind " + counted(leaving.size(), "link") +
                            " leading outside the signed tree: " + some_of(leaving),
                        Remedy::kFollowLinks});
  }
  if (!temporary.empty()) {
    warnings.push_back({"the tree holds " + counted(temporary.size(), "temporary file") +
                            " of a pqsig that was killed: " + some_of(temporary),
                        "such a file may hold a secret key, so delete it and sign again"});
  }
  return warnings;
}

}  // namespace pqsig
