#include "files/explanations.h"

#include "base/strings.h"
#include "files/signature_paths.h"
#include "os/file.h"
#include "os/paths.h"

namespace pqsig {
namespace {

// Another tool's file may have the same suffix, so it is read.
bool holds_signature(const std::string& path, const Container& container) try {
  return !container.read(File::open_regular(path).read_all(container.file_limit)).blocks().empty();
} catch (const Error&) {
  return false;
}

}  // namespace

Explanation explain_download(const VerifyResult& failed, const Claims& claims, const Foreign& found) {
  // A container that holds no digest cannot tell other content from a bad signature.
  const bool may_be_other_content =
      failed.reason == Reason::kModified ||
      (failed.reason == Reason::kBadSignature && !claims.awaiting_content().empty());
  if (!may_be_other_content) return {failed.message, failed.hint};
  return {failed.message + "; found " + found.what, found.hint.value_or(failed.hint)};
}

Explanation explain_path(const VerifyResult& failed, const Demands& demands) {
  const size_t suffix =
      failed.directory ? 0 : signature_suffix_of(failed.path, demands.options.format).size();
  if (failed.reason == Reason::kMalformedSignature && demands.origin.is_chosen && suffix != 0)
    return {failed.message, "-s names the signature, and PATH the file that was signed"};
  if (failed.reason == Reason::kNoSignature && !demands.origin.is_chosen) {
    const std::string content = failed.path.substr(0, failed.path.size() - suffix);
    if (suffix != 0) {
      return {"this is the signature of " + content + (name_exists(content) ? "" : ", which is missing"),
              "name " + content + " itself; its signature is found beside it"};
    }
    for (const Container& other : all_containers()) {
      const std::string path = signature_path_beside(failed.path, other.format);
      if (!holds_signature(path, other)) continue;
      return {failed.message + ", but " + path + " does",
              "'pqsig verify --format " + std::string(other.name) + "' checks it"};
    }
  }
  for (const std::string& path : failed.missing) {
    if (const std::optional<std::string> cause = why_impossible(path))
      return {failed.message + "; " + in_quotes(path) + " cannot exist here, because " + *cause, failed.hint};
  }
  return {failed.message, failed.hint};
}

}  // namespace pqsig
