#include "verdict/comparison.h"

#include <algorithm>
#include <set>

#include "base/buffer.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/strings.h"

namespace pqsig {
namespace {

// The name that a signature must have if the caller demanded none. One entry, a stream and a part of a tree
// have no name that says what was signed.
std::string implied_name(const Statement& statement, const Content& content, const Demands& demands) {
  const std::string& suggested = demands.origin.suggested_name;
  if (statement.directory != content.directory || content.name.empty()) return suggested;
  return content.directory && demands.options.ignore_missing && !suggested.empty() ? suggested : content.name;
}

Reason check_name(const Statement& statement, const Content& content, const Demands& demands,
                  Comparison& result) {
  const VerifyOptions& options = demands.options;
  if (options.any_name) return Reason::kOk;
  const auto has_name = [&](const std::string& name) {
    result.name_checked = true;
    result.expected_name = name;
    return without_final_slashes(statement.name) == without_final_slashes(name);
  };
  if (options.tree_name && !(statement.directory && has_name(*options.tree_name))) return Reason::kWrongName;
  if (options.name && result.entry == nullptr && !has_name(*options.name)) return Reason::kWrongName;
  if (!result.name_checked && statement.has_name() && !has_name(implied_name(statement, content, demands)))
    return Reason::kWrongName;
  return Reason::kOk;
}

const Entry* find_entry(const std::vector<Entry>& entries, std::string_view path) {
  const auto found =
      std::lower_bound(entries.begin(), entries.end(), path,
                       [](const Entry& entry, std::string_view key) { return entry.path < key; });
  return found != entries.end() && found->path == path ? &*found : nullptr;
}

const Entry* longest_trailing_match(const std::vector<Entry>& entries, const std::string& path) {
  const std::vector<std::string_view> components = components_of(path);
  const Entry* longest = nullptr;
  std::string trailing;
  for (auto component = components.rbegin(); component != components.rend(); ++component) {
    trailing.insert(0, std::string(*component) + (trailing.empty() ? "" : "/"));
    if (const Entry* entry = find_entry(entries, trailing)) longest = entry;
  }
  return longest;
}

// The components of a path from the root. The current folder has no links in it, so its parents are those
// that a leading ".." reaches. `typed` becomes the index of the first component that the path itself gives.
std::vector<std::string_view> from_root(const std::string& path, const std::string& current_folder,
                                        size_t& typed) {
  std::vector<std::string_view> whole;
  if (!is_absolute_path(path)) whole = components_of(current_folder);
  const std::vector<std::string_view> given = components_of(path);
  auto rest = given.begin();
  for (; rest != given.end() && *rest == ".." && !whole.empty(); ++rest) whole.pop_back();
  typed = whole.size();
  whole.insert(whole.end(), rest, given.end());
  return whole;
}

// The rest of a path that lies in a folder with the tree's name.
std::optional<std::string> path_in_tree(const std::string& path, const Statement& statement,
                                        const SignatureOrigin& origin) {
  size_t typed = 0;
  const std::vector<std::string_view> whole = from_root(path, origin.current_folder, typed);
  // Whoever can change the tree can make more such folders inside it. So the one beside the signature counts,
  // or else the outermost that was typed, or else the nearest that holds the current folder.
  std::vector<size_t> places;
  const std::vector<std::string_view> beside = components_of(origin.signature_folder);
  if (std::mismatch(beside.begin(), beside.end(), whole.begin(), whole.end()).first == beside.end())
    places.push_back(beside.size());
  for (size_t place = typed; place < whole.size(); ++place) places.push_back(place);
  for (size_t place = typed; place-- > 0;) places.push_back(place);
  for (const size_t place : places) {
    if (place + 1 >= whole.size()) continue;
    if (whole[place] == origin.suggested_name ||
        (statement.has_name() && whole[place] == without_final_slashes(statement.name)))
      return path_of({whole.begin() + static_cast<ptrdiff_t>(place) + 1, whole.end()});
  }
  return std::nullopt;
}

Reason compare_with_entry(const Statement& statement, const Content& file, const Demands& demands,
                          Comparison& result) {
  const VerifyOptions& options = demands.options;
  result.exact_path = options.name ? std::string(without_final_slashes(*options.name))
                                   : path_in_tree(file.path, statement, demands.origin);
  result.entry = result.exact_path ? find_entry(statement.entries, *result.exact_path)
                                   : longest_trailing_match(statement.entries, file.path);
  if (result.entry == nullptr || excluded_part(result.entry->path, options.exclude))
    return Reason::kNotListed;
  const bool matches =
      result.entry->type == EntryType::kFile && same_bytes(result.entry->value, file.digest(statement.hash));
  return matches ? Reason::kOk : Reason::kModified;
}

Reason compare_trees(const Statement& statement, const Content& tree, const VerifyOptions& options,
                     Comparison& result) {
  std::set<std::string_view> excluded(tree.excluded.begin(), tree.excluded.end());
  std::vector<Entry> listed;
  listed.reserve(statement.entries.size());
  std::optional<std::string_view> part;
  for (const Entry& entry : statement.entries) {
    // Sorted entries share their folders with the one before, so no folder is matched twice.
    if (part && ends_with(*part, "/") && starts_with(entry.path, *part)) continue;
    const std::string_view cleared = part             ? part->substr(0, part->size() - 1)
                                     : listed.empty() ? ""
                                                      : listed.back().path;
    part = excluded_part(entry.path, options.exclude, cleared);
    if (part) {
      excluded.insert(*part);
    } else {
      listed.push_back(entry);
    }
  }
  result.excluded = excluded.size();
  result.differences = compare_entries(listed, tree.entries(statement.hash));
  const Differences& found = result.differences;
  result.checked = listed.size() - found.missing.size() - found.modified.size();
  if (found.count() > (options.ignore_missing ? found.missing.size() : 0)) return Reason::kModified;
  // The waivers must leave something to check, and links alone are not enough.
  if (result.checked == 0 && (options.ignore_missing || !excluded.empty())) return Reason::kModified;
  const auto is_file = [](const Content::Node& node) { return node.type == EntryType::kFile; };
  if (result.checked < statement.entries.size() &&
      std::none_of(tree.nodes.begin(), tree.nodes.end(), is_file))
    return Reason::kModified;
  return options.outside_links || tree.outside_links().empty() ? Reason::kOk : Reason::kOutsideLink;
}

}  // namespace

Comparison compare(const Statement& statement, const Content& content, const Demands& demands) {
  Comparison result;
  if (statement.directory && content.directory) {
    result.reason = compare_trees(statement, content, demands.options, result);
  } else if (statement.directory && demands.origin.is_chosen) {
    result.reason = compare_with_entry(statement, content, demands, result);
  } else if (!statement.directory && !content.directory &&
             same_bytes(statement.digest, content.digest(statement.hash))) {
    result.reason = Reason::kOk;
  }
  if (result.reason == Reason::kOk) result.reason = check_name(statement, content, demands, result);
  return result;
}

}  // namespace pqsig
