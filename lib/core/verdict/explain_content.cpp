// The explanations that concern content and its name.
#include <algorithm>

#include "base/hints.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "verdict/explanations.h"

namespace pqsig {
namespace {

constexpr const char* kDoNotUse = "do not use it; download it again, or ask the signer";

Explanation wrong_name(const std::string& expected, const Statement& statement,
                       const VerifyOptions& options) {
  if (options.tree_name && !statement.directory) {
    return {"a file was signed, not the directory " + in_quotes(*options.tree_name),
            "leave out --tree-name, or name the directory's signature with -s"};
  }
  const std::string option = !statement.directory || options.name == expected ? "--name" : "--tree-name";
  const std::string subject = statement.directory ? "the directory was signed " : "signed ";
  if (statement.name.empty()) {
    return {subject + "without a name, not as " + in_quotes(expected),
            "leave out " + option + ", or pass --any-name"};
  }
  return {subject + "as " + in_quotes(statement.name) +
              (expected.empty()
                   ? ", and there is no name to compare that with"
                   : ", not as " + in_quotes(expected) + bytes_if_accented(statement.name, expected)),
          "it may be another release; if it is the one that you want, pass " +
              with_value(option, statement.name) + " or --any-name"};
}

Explanation different_file(const Statement& statement, const std::string& expected) {
  if (statement.name.empty() || expected.empty() || statement.name == expected)
    return {"the content is not what was signed", kDoNotUse};
  return {"the signature is for " + in_quotes(statement.name) + ", not for " + in_quotes(expected) +
              ", and the content is not what was signed",
          "use this file's own signature, or verify " + in_quotes(statement.name) + " itself"};
}

Explanation different_entry(const Comparison& comparison, const Content& content) {
  if (comparison.entry == nullptr) {
    return {"the directory's signature has no entry for " +
                (comparison.exact_path ? in_quotes(*comparison.exact_path) : "this path") +
                (is_ascii(comparison.exact_path.value_or(content.path))
                     ? ""
                     : " (accents can be encoded in two ways)"),
            "give its path inside the signed directory with --name; 'pqsig inspect -v' lists them"};
  }
  const std::string subject = "the entry " + in_quotes(comparison.entry->path);
  if (comparison.reason == Reason::kNotListed) return {subject + " is excluded", hint::kDropExclusion};
  if (comparison.entry->type == EntryType::kFile)
    return {"the content is not what was signed as " + subject, kDoNotUse};
  return {subject + " was signed as a symbolic link, which has no content",
          "check the file that it points to, or the whole directory"};
}

Explanation different_tree(const Comparison& comparison, const Content& tree, const VerifyOptions& options) {
  const Differences& found = comparison.differences;
  if (found.count() == (options.ignore_missing ? found.missing.size() : 0)) {
    return {"every signed file is absent or excluded, so nothing was checked",
            "check the folder, and any --exclude"};
  }
  const auto first_accented = [](const std::vector<std::string>& paths) {
    const auto accented = std::find_if_not(paths.begin(), paths.end(), is_ascii);
    return accented == paths.end() ? "" : *accented;
  };
  Explanation words{std::to_string(found.modified.size()) + " modified, " +
                        std::to_string(found.missing.size()) + " missing, " +
                        std::to_string(found.added.size()) + " added" +
                        bytes_if_accented(first_accented(found.missing), first_accented(found.added)),
                    kDoNotUse};
  const auto is_link = [&](const std::string& path) { return tree.find(path)->type == EntryType::kLink; };
  if (comparison.checked != 0 && found.missing.size() == found.count()) {
    words.hint = "every file that is present is as signed; if you wanted only those, pass --ignore-missing";
  } else if (comparison.checked != 0 && found.added.size() == found.count()) {
    words.hint =
        "all signed files match, but nobody signed the added ones; delete those, or leave them unchecked "
        "with --exclude GLOB";
  } else if (found.modified.size() == found.count() &&
             std::all_of(found.modified.begin(), found.modified.end(), is_link)) {
    words.hint =
        "only links differ; do not use it, unless the signer passed --follow-links and it passes with that";
  }
  return words;
}

}  // namespace

Explanation explain_comparison(const Comparison& comparison, const Statement& statement,
                               const Content& content, const VerifyOptions& options) {
  if (comparison.reason == Reason::kWrongName)
    return wrong_name(comparison.expected_name, statement, options);
  if (comparison.reason == Reason::kOutsideLink) {
    const std::vector<std::string> links = content.outside_links();
    return {describe_outside_links(links), outside_links_hint(links)};
  }
  if (comparison.reason == Reason::kNotListed || comparison.entry != nullptr)
    return different_entry(comparison, content);
  if (statement.directory != content.directory) {
    return {statement.directory ? "a directory was signed, but this is a file"
                                : "a file was signed, but this is a directory",
            kDoNotUse};
  }
  return content.directory ? different_tree(comparison, content, options)
                           : different_file(statement, options.name.value_or(content.name));
}

std::vector<std::string> describe_waivers(const VerifyResult& result, const Content& content) {
  std::vector<std::string> warnings;
  if (const auto links = content.outside_links(); !links.empty())
    warnings.push_back(describe_outside_links(links));
  if (const size_t absent = result.missing.size(); absent != 0) {
    warnings.push_back("only " + std::to_string(result.checked) + " of the " +
                       std::to_string(result.checked + absent) +
                       " signed entries are present and were checked");
  }
  if (result.excluded != 0)
    warnings.push_back(counted(result.excluded, "path") + " excluded, and so not checked");
  for (const Endorsement& signer : result.signers) {
    if (signer.name_checked || signer.name.empty()) continue;
    const std::string warning = "signed as " + in_quotes(signer.name) + ", and that name was not checked";
    if (warnings.empty() || warnings.back() != warning) warnings.push_back(warning);
  }
  return warnings;
}

}  // namespace pqsig
