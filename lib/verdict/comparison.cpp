#include "verdict/comparison.h"

#include <algorithm>
#include <set>

#include "base/buffer.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/strings.h"

namespace pqsig {
namespace {

Failure modified(const std::string& message) {
  return {Reason::kModified, message, "do not use it; download it again, or ask the signer"};
}

std::optional<Failure> check_name(const Statement& statement, const Content& content,
                                  const VerifyOptions& options) {
  const bool has_own_name = !content.path.empty() && !content.directory && !statement.name.empty();
  if (options.any_name || (!options.name && !has_own_name)) return std::nullopt;
  const std::string expected = options.name.value_or(last_component(content.path));
  if (statement.name == expected) return std::nullopt;
  if (statement.name.empty()) {
    return Failure{Reason::kWrongName, "signed without a name, not as " + in_quotes(expected),
                   Remedy::kExpectNoName};
  }
  return Failure{Reason::kWrongName,
                 "signed as " + in_quotes(statement.name) + ", not as " + in_quotes(expected),
                 {Remedy::kExpectName, std::string(statement.name)}};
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
    result.failure = {Reason::kNotListed,
                      "the directory's signature has no entry for " +
                          (options.name ? in_quotes(*options.name) : "this path"),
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

Comparison compare_trees(const Statement& statement, const Content& tree, const VerifyOptions& options) {
  std::set<std::string_view> excluded(tree.excluded.begin(), tree.excluded.end());
  std::vector<Entry> listed;
  listed.reserve(statement.entries.size());
  for (const Entry& entry : statement.entries) {
    if (const auto part = excluded_part(entry.path, options.exclude)) {
      excluded.insert(*part);
    } else {
      listed.push_back(entry);
    }
  }
  Comparison result;
  result.excluded = excluded.size();
  result.differences = compare_entries(listed, tree.entries(statement.hash));
  if (const Differences& found = result.differences; found.count() != 0) {
    result.failure = modified(std::to_string(found.modified.size()) + " modified, " +
                              std::to_string(found.missing.size()) + " missing, " +
                              std::to_string(found.added.size()) + " added");
  }
  return result;
}

}  // namespace

Comparison compare(const Statement& statement, const Content& content, const Policy& policy) {
  const VerifyOptions& options = policy.options;
  if (statement.directory && !content.directory && policy.origin == SignatureOrigin::kChosenByCaller) {
    return compare_with_entry(statement, content, options);
  }
  Comparison result;
  if (statement.directory != content.directory) {
    result.failure = modified(statement.directory ? "a directory was signed, but this is a file"
                                                  : "a file was signed, but this is a directory");
  } else if (statement.directory) {
    result = compare_trees(statement, content, options);
  } else if (!same_bytes(statement.digest, content.digest(statement.hash))) {
    result.failure = modified("the content is not what was signed");
  }
  if (!result.failure) result.failure = check_name(statement, content, options);
  return result;
}

}  // namespace pqsig
