#include "files/overwrite.h"

#include "base/hints.h"
#include "base/patterns.h"
#include "base/strings.h"
#include "encoding/armor.h"
#include "encoding/key_scan.h"
#include "encoding/text.h"
#include "os/paths.h"

namespace pqsig {
namespace {

void require_apart(const std::string& path, const std::string& resolved, const ProtectedPaths& inputs) {
  for (size_t slash = 0; slash != std::string::npos; slash = resolved.find('/', slash + 1)) {
    const auto found = inputs.directories.find(std::string_view(resolved).substr(0, slash + 1));
    if (found == inputs.directories.end()) continue;
    const std::string& directory = found->second;
    const std::string relative = resolved.substr(slash + 1);
    if (excluded_part(relative, inputs.exclude)) continue;
    throw Error(Errc::kUsage, (path + ": lies inside ").append(directory).append(", which is being signed"),
                "write it elsewhere with -o, or pass " + with_value("--exclude", literal_pattern(relative)) +
                    " to sign and to verify");
  }
}

}  // namespace

ProtectedPaths::ProtectedPaths(const std::vector<std::string>& paths, std::vector<std::string> patterns,
                               const std::vector<std::string>& preserve)
    : exclude(std::move(patterns)) {
  for (const auto* list : {&paths, &preserve}) {
    for (const std::string& path : *list) {
      const std::optional<FileStatus> status = status_of(path == "-" ? stream_path(Stream::kInput) : path);
      if (status && status->type != FileType::kCharacterDevice && status->type != FileType::kSocket)
        files.insert(status->id);
    }
  }
  for (const std::string& path : paths) {
    if (is_directory(path)) directories.emplace(join_path(resolve_output(path), ""), path);
  }
}

Error not_replaced(const std::string& path, const std::string& cause, const std::string& hint) {
  return {Errc::kExists, (path == "-" ? "stdout" : path) + ": not replaced: it " + cause, hint};
}

std::string output_target(const std::string& path, const OutputOptions& options,
                          const ProtectedPaths& inputs) {
  const std::string location = names_stdout(path) ? stream_path(Stream::kOutput) : path;
  const std::optional<FileStatus> status = status_of(location);
  const bool is_regular = status && status->is_regular();
  if (status && status->is_directory()) throw not_replaced(path, "is a folder", hint::kChooseOutput);
  if (status && inputs.files.count(status->id) != 0)
    throw not_replaced(path, "is one of the inputs", hint::kChooseOutput);
  inputs.trust_store.check(location);
  // Replacing the file behind an open stream would leave its writer with the old one, and lose what that
  // holds.
  if (names_stdout(path) || names_open_stream(path) || (status && !is_regular)) {
    if (options.append)
      throw Error(Errc::kUsage, "appending needs a regular file to add to", hint::kChooseOutput);
    if (options.path.empty() && path != "-")
      throw not_replaced(path, "is a device or pipe", "name it with -o to write to it");
    if (is_regular) require_apart(path, resolve_output(location), inputs);
    return "";
  }
  // Nobody chose where a link at the default name leads. It may be another file's signature.
  const bool keeps_to_folder = options.path.empty() && name_exists(path);
  std::string target = keeps_to_folder ? join_path(resolve_output(folder_of(path)), last_component(path))
                                       : resolve_output(path);
  require_apart(path, target, inputs);
  return target;
}

void require_no_secret(const std::string& path, const std::string& target, ByteView text) {
  // A bare key has no mark but its name.
  const bool is_bare_key = ends_with(target, ".sk") && !contains(as_text(text), "-----BEGIN");
  SecretBytes storage;
  const std::string_view plain = decode_text(text, storage);
  // A CI secret is often a key in base64.
  const std::optional<SecretBytes> unwrapped =
      plain.size() <= limits::kDerKey.most ? decode_base64(plain) : std::nullopt;
  if (is_bare_key || scan_for_keys(text).secret || (unwrapped && scan_for_keys(*unwrapped).secret))
    throw not_replaced(path, "holds a secret key", hint::kChooseOutput);
}

}  // namespace pqsig
