#include "verdict/comparison.h"

#include <algorithm>
#include <set>

#include "base/buffer.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/strings.h"
#include "format/text.h"

namespace pqsig {
namespace {

Failure modified(const std::string& message) {
  return {Reason::kModified, message, "do not use it; download it again, or ask the signer"};
}

// The start of a message about a signature that has another name than `expected`.
std::string misnamed(const Statement& statement, const std::string& expected) {
  if (statement.name.empty()) return "signed without a name, not as " + in_quotes(expected);
  return "signed as " + in_quotes(statement.name) + ", not as " + in_quotes(expected) +
         bytes_if_accented(statement.name, expected);
}

// The name that the signature of the whole content must have, if any.
std::optional<std::string> expected_name(const Statement& statement, const Content& content,
                                         const VerifyOptions& options) {
  if (options.name) return options.name;
  if (options.any_name || content.path.empty() || content.directory || statement.name.empty())
    return std::nullopt;
  return last_component(content.path);
}

void check_name(const Statement& statement, const Content& content, const VerifyOptions& options,
                Comparison& result) {
  const std::optional<std::string> expected = expected_name(statement, content, options);
  if (result.failure || !expected) return;
  result.name_checked = true;
  if (statement.name == *expected) return;
  result.failure = {Reason::kWrongName, misnamed(statement, *expected),
                    statement.name.empty() ? Advice(Remedy::kExpectNoName)
                                           : Advice(Remedy::kExpectName, std::string(statement.name))};
}

void check_tree_name(const Statement& statement, const VerifyOptions& options, Comparison& result) {
  if (result.failure || !options.tree_name) return;
  result.name_checked = true;
  if (!statement.directory) {
    result.failure = {Reason::kWrongName,
                      "a file was signed, not the directory " + in_quotes(*options.tree_name),
                      Remedy::kDropTreeName};
  } else if (statement.name != *options.tree_name) {
    result.failure = {Reason::kWrongName, "the directory was " + misnamed(statement, *options.tree_name),
                      "it may be another release under this name"};
  }
}

Failure other_content(const Statement& statement, const Content& content, const VerifyOptions& options) {
  const std::string expected = options.name.value_or(last_component(content.path));
  if (statement.name.empty() || expected.empty() || statement.name == expected)
    return modified("the content is not what was signed");
  return {Reason::kModified,
          "the signature is for " + in_quotes(statement.name) + ", not for " + in_quotes(expected) +
              ", and the content is not what was signed",
          "use this file's own signature; if " + in_quotes(statement.name) +
              " is a list of checksums, verify it, and then check the file against it"};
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

Comparison compare_with_entry(const Statement& statement, const Content& content,
                              const VerifyOptions& options) {
  Comparison result;
  const Entry* entry = options.name ? find_entry(statement.entries, *options.name)
                                    : longest_trailing_match(statement.entries, content.path);
  if (entry == nullptr) {
    result.failure = {
        Reason::kNotListed,
        "the directory's signature has no entry for " +
            (options.name ? in_quotes(*options.name) : "this path") +
            (is_ascii(options.name.value_or(content.path)) ? "" : " (accents can be encoded in two ways)"),
        Remedy::kNameEntry};
    return result;
  }
  result.entry = entry->path;
  const std::string subject = "the entry " + in_quotes(entry->path);
  if (excluded_part(entry->path, options.exclude)) {
    result.failure = {Reason::kNotListed, subject + " is excluded", Remedy::kDropExclusion};
  } else if (entry->type != EntryType::kFile) {
    result.failure = {Reason::kModified, subject + " was signed as a symbolic link, which has no content",
                      "check the file that it points to, or the whole directory"};
  } else if (!same_bytes(entry->value, content.digest(statement.hash))) {
    result.failure = modified("the content is not what was signed as " + subject);
  }
  return result;
}

// Says what differs, and names a harmless cause where all of it fits one.
Failure different_trees(const Differences& found, const std::vector<Entry>& listed, const Content& tree) {
  Failure failure =
      modified(std::to_string(found.modified.size()) + " modified, " + std::to_string(found.missing.size()) +
               " missing, " + std::to_string(found.added.size()) + " added");
  const auto first_accented = [](const std::vector<std::string>& paths) {
    const auto accented = std::find_if_not(paths.begin(), paths.end(), is_ascii);
    return accented == paths.end() ? "" : *accented;
  };
  failure.message += bytes_if_accented(first_accented(found.missing), first_accented(found.added));
  const auto changed_kind = [&](const std::string& path) {
    const EntryType now = tree.find(path)->type;
    return now != EntryType::kSpecial && now != find_entry(listed, path)->type;
  };
  if (found.missing.size() == found.count() && found.count() < listed.size()) {
    failure.advice = Remedy::kIgnoreMissing;
  } else if (found.modified.size() == found.count() &&
             std::all_of(found.modified.begin(), found.modified.end(), changed_kind)) {
    failure.advice = Remedy::kMatchLinkChoice;
  }
  return failure;
}

Comparison compare_trees(const Statement& statement, const Content& tree, const VerifyOptions& options) {
  std::set<std::string_view> excluded(tree.excluded.begin(), tree.excluded.end());
  std::vector<Entry> listed;
  listed.reserve(statement.entries.size());
  std::optional<std::string_view> part;
  for (const Entry& entry : statement.entries) {
    // Sorted entries share their folders with the one before, so no folder is matched twice.
    if (part && starts_with(entry.path, *part) && entry.path.substr(part->size(), 1) == "/") continue;
    const std::string_view cleared = part ? *part : listed.empty() ? "" : listed.back().path;
    part = excluded_part(entry.path, options.exclude, cleared);
    if (part) {
      excluded.insert(*part);
    } else {
      listed.push_back(entry);
    }
  }
  Comparison result;
  result.excluded = excluded.size();
  result.unused_patterns = unused_patterns(options.exclude, {excluded.begin(), excluded.end()});
  result.differences = compare_entries(listed, tree.entries(statement.hash));
  const Differences& found = result.differences;
  result.checked = listed.size() - found.missing.size() - found.modified.size();
  const auto is_file = [](const Content::Node& node) { return node.type == EntryType::kFile; };
  if (found.count() > (options.ignore_missing ? found.missing.size() : 0)) {
    result.failure = different_trees(found, listed, tree);
  } else if (options.ignore_missing &&
             (result.checked == 0 ||
              (!found.missing.empty() && std::none_of(tree.nodes.begin(), tree.nodes.end(), is_file)))) {
    result.failure = {Reason::kModified, "none of the signed files is present, so nothing was checked",
                      "check that this is the folder with the downloads"};
  }
  return result;
}

Comparison compare_whole(const Statement& statement, const Content& content, const VerifyOptions& options) {
  Comparison result;
  if (statement.directory != content.directory) {
    result.failure = modified(statement.directory ? "a directory was signed, but this is a file"
                                                  : "a file was signed, but this is a directory");
  } else if (statement.directory) {
    result = compare_trees(statement, content, options);
  } else if (!same_bytes(statement.digest, content.digest(statement.hash))) {
    result.failure = other_content(statement, content, options);
  }
  check_name(statement, content, options, result);
  return result;
}

}  // namespace

Comparison compare(const Statement& statement, const Content& content, const Policy& policy) {
  const bool one_entry =
      statement.directory && !content.directory && policy.origin == SignatureOrigin::kChosenByCaller;
  Comparison result = (one_entry ? compare_with_entry : compare_whole)(statement, content, policy.options);
  check_tree_name(statement, policy.options, result);
  return result;
}

}  // namespace pqsig
