#include "files/slips.h"

#include "base/paths.h"
#include "base/strings.h"
#include "format/text.h"
#include "io/file.h"
#include "verdict/judge.h"

namespace pqsig {
namespace {

// gpg is given the signature, and finds the file.
Failure named_the_signature(const std::string& path, std::string_view suffix) {
  const std::string content = path.substr(0, path.size() - suffix.size());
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

void suggest_other_format(SignatureFormat wanted, VerifyResult& result) try {
  const SignatureFormat other = is_ssh(wanted) ? SignatureFormat::kPqsig : SignatureFormat::kSsh;
  const std::string path = signature_path_beside(result.path, other);
  if (result.directory || !status_of(path)) return;
  // gpg's signatures have the same suffix.
  constexpr size_t kExaminedBytes = 256;
  SecretBytes storage;
  const SecretBytes start = File::open_regular(path).read_start(kExaminedBytes);
  if (is_ssh(other) && !contains(decode_text(start, storage), "BEGIN SSH SIGNATURE")) return;
  fail(result, {result.reason, result.message + ", but " + path + " does",
                is_ssh(other) ? Remedy::kChooseSshFormat : Remedy::kChooseOwnFormat});
} catch (const Error&) {
  // Then there is nothing to suggest.
}

}  // namespace

void explain_slip(const std::string& signature_path, const Policy& policy, VerifyResult& result) {
  const SignatureOrigin origin = policy.origin;
  const std::string_view suffix = signature_suffix_of(result.path, policy.options.format);
  const bool path_is_signature = !result.directory && !suffix.empty();
  if (path_is_signature && result.reason == Reason::kNoSignature &&
      origin == SignatureOrigin::kBesideContent) {
    fail(result, named_the_signature(result.path, suffix));
  } else if (path_is_signature && result.reason == Reason::kMalformedSignature &&
             origin == SignatureOrigin::kChosenByCaller) {
    fail(result, {result.reason, result.message, Remedy::kSwapArguments});
  } else if (result.reason == Reason::kNoSignature && origin == SignatureOrigin::kBesideContent) {
    suggest_other_format(policy.options.format, result);
  } else if (const auto own = signature_as_only_difference(signature_path, result)) {
    fail(result, {result.reason, result.message, {Remedy::kExcludeSignature, *own}});
  }
}

}  // namespace pqsig
