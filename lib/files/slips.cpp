#include "files/slips.h"

#include "base/paths.h"
#include "base/strings.h"
#include "io/file.h"
#include "verdict/judge.h"

namespace pqsig {
namespace {

// gpg is given the signature, and finds the file.
Failure named_the_signature(const std::string& path) {
  const std::string content = path.substr(0, path.size() - kSignatureSuffix.size());
  if (name_exists(content))
    return {Reason::kNoSignature, "this is the signature of " + content,
            "name " + content + " itself; its signature is found beside it"};
  return {Reason::kNoSignature, "this is the signature of " + content + ", which is missing",
          "download " + content + " too, and name that"};
}

// The one path in which a tree differs, if that is the signature itself.
std::optional<std::string> signature_as_only_difference(const std::string& signature_path,
                                                        const VerifyResult& result) {
  if (result.added.size() + result.modified.size() != 1 || !result.missing.empty()) return std::nullopt;
  const std::string& path = result.added.empty() ? result.modified[0] : result.added[0];
  const std::optional<FileStatus> signature = status_of(signature_path);
  const std::optional<FileStatus> entry = status_of(join_path(result.path, path));
  return signature && entry && signature->id == entry->id ? std::optional(path) : std::nullopt;
}

}  // namespace

void explain_slip(const std::string& signature_path, SignatureOrigin origin, VerifyResult& result) {
  const bool path_is_signature = !result.directory && ends_with(result.path, kSignatureSuffix);
  if (path_is_signature && result.reason == Reason::kNoSignature &&
      origin == SignatureOrigin::kBesideContent) {
    fail(result, named_the_signature(result.path));
  } else if (path_is_signature && result.reason == Reason::kMalformedSignature &&
             origin == SignatureOrigin::kChosenByCaller) {
    fail(result, {result.reason, result.message, Remedy::kSwapArguments});
  } else if (const auto own = signature_as_only_difference(signature_path, result)) {
    fail(result, {result.reason, result.message, {Remedy::kExcludeSignature, *own}});
  }
}

}  // namespace pqsig
