#include "files/leaks.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/paths.h"
#include "base/patterns.h"
#include "base/strings.h"
#include "content/hasher.h"
#include "encoding/head.h"
#include "encoding/key_scan.h"
#include "keys/bodies.h"
#include "os/paths.h"
#include "os/writing.h"
#include "pqsig/foreign_keys.h"

namespace pqsig {
namespace {

// Secret keys are short, and looking further into every file would slow a large tree down.
constexpr size_t kExaminedBytes = 8192;

constexpr const char* kIsOwnSecret = "is the secret key that signs, or its passphrase";

[[noreturn]] void refuse(const std::string& path, const std::string& cause,
                         const std::string& other_way = "") {
  throw Error(Errc::kSecretInContent, path + ": " + cause + ", and must not be published",
              "move it elsewhere, or leave it out of what is signed if it stays behind" + other_way);
}

void require_not_temporary(const std::string& path) {
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  if (!starts_with(name, kTemporaryPrefix) || !ends_with(name, kTemporarySuffix)) return;
  throw Error(Errc::kSecretInContent,
              path + ": is a temporary file of a pqsig that was killed, and may hold a secret key",
              "delete it");
}

bool is_foreign_form_of(ByteView file, const Fingerprint& key) try {
  const std::optional<SecretKey> secret = import_key(file).secret_key;
  return secret && secret->public_key().fingerprint() == key;
} catch (const Error&) {
  return false;
}

// Of the pqsig secret keys in a file. A text that only speaks of them has none.
std::vector<Fingerprint> secret_keys_in(ByteView file) try {
  std::vector<Fingerprint> keys;
  const ArmoredFile armor(file, BlockType::kSecretKey);
  for (const ArmorBlock& block : armor.blocks()) {
    if (block.type == BlockType::kSecretKey) keys.push_back(SecretKeyBody::parse(block.body).fingerprint);
  }
  return keys;
} catch (const Error&) {
  return {};
}

// A pattern that names a path as the shell sees it leaves out nothing, and the signature would list that
// path.
void require_relative(const std::string& pattern, const Content& tree) {
  const std::string cause =
      with_value("--exclude", pattern) + " matches nothing: paths are relative to the directory";
  for (const std::string& root :
       {tree.path, "./" + tree.path, tree.name, resolve_output(tree.path), std::string("/"), std::string()}) {
    const std::string prefix = root.empty() ? "" : join_path(root, "");
    if (!starts_with(pattern, prefix)) continue;
    const std::vector<std::string> meant{plain_relative_path(pattern.substr(prefix.size())) +
                                         (ends_with(pattern, "/") ? "/" : "")};
    const auto is_meant = [&](const Content::Node& node) {
      return excluded_part(node.path, meant).has_value();
    };
    if (std::any_of(tree.nodes.begin(), tree.nodes.end(), is_meant))
      throw Error(Errc::kUsage, cause, "pass " + with_value("--exclude", meant[0]));
  }
  if (leaves_its_folder(plain_relative_path(pattern)))
    throw Error(Errc::kUsage, cause, "write it without '..'");
}

}  // namespace

SecretScreen::SecretScreen(const PublicKey& signer, const SignOptions& options, const OutputOptions& output)
    : signer_(signer.fingerprint()),
      signers_body_start_(start_body(BlockType::kSecretKey, signer.scheme_name()).raw(signer_).take()),
      takes_other_keys_(options.with_secret_keys) {
  for (const std::string& path : output.secrets) {
    const auto status = status_of(uses_stdin(path) ? stream_path(Stream::kInput) : path);
    if (status && status->is_regular()) secret_files_.push_back(status->id);
  }
}

void SecretScreen::operator()(const File& file, ByteView start) const {
  require_not_temporary(file.name());
  if (!secret_files_.empty() && std::count(secret_files_.begin(), secret_files_.end(), file.status().id) != 0)
    refuse(file.name(), kIsOwnSecret);
  const ByteView examined = start.first(std::min(start.size(), kExaminedBytes));
  const KeyScan scan = scan_for_keys(examined);
  const bool may_be_key_file = start.size() <= kExaminedBytes && (is_der(start) || scan.secret);
  const std::vector<Fingerprint> keys = may_be_key_file ? secret_keys_in(start) : std::vector<Fingerprint>();
  if (std::count(keys.begin(), keys.end(), signer_) != 0 ||
      (may_be_key_file && is_foreign_form_of(start, signer_)) ||
      (scan.secret_digits && shows_key_starting(examined, signers_body_start_))) {
    refuse(file.name(), "holds the secret key that signs");
  }
  if (!takes_other_keys_ && (scan.secret_digits || !keys.empty()))
    refuse(file.name(), "holds a secret key", "; --with-secret-keys signs a test key");
}

void require_no_listed_secret(const ChecksumList& list, const OutputOptions& output) {
  HashSet hashes;
  hashes.add(list.hash);
  std::vector<Bytes> secret_digests;
  for (const std::string& path : output.secrets) {
    const auto status = status_of(path);
    if (uses_stdin(path) || !status || !status->is_regular() || status->size == 0) continue;
    Hasher hasher(hashes);
    hasher.update(File::open_regular(path).read_all(limits::kKeyFile));
    secret_digests.push_back(hasher.finish());
  }
  for (const Checksum& file : list.files) {
    require_not_temporary(file.path);
    if (std::count(secret_digests.begin(), secret_digests.end(), file.digest) != 0) {
      throw Error(Errc::kSecretInContent, file.path + ": " + kIsOwnSecret + ", and must not be published",
                  "move it elsewhere, and make the list again");
    }
  }
}

bool is_excluded_path(const std::string& path, const std::vector<std::string>& patterns) {
  if (patterns.empty() || path == "-") return false;
  const bool is_folder = is_directory(path);
  const std::string end = is_folder ? "/" : "";
  const std::string name = last_component(path);
  if (name == "." || name == "..") return false;
  const std::string typed = with_slashes(path);
  const bool is_outside = leaves_its_folder(typed);
  const std::string whole = (is_outside ? typed : plain_relative_path(typed)) + end;
  return is_excluded(name + end, patterns) ||
         std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
           // A relative pattern, such as .*, says nothing of ".." or of the folders above this one.
           if (is_outside != leaves_its_folder(pattern)) return false;
           // The folders on the way to a directory may well have names that are to be left out inside it.
           return is_folder ? is_excluded(whole, {pattern}) : excluded_part(whole, {pattern}).has_value();
         });
}

std::vector<std::string> check_tree_to_sign(const Content& tree, const SignOptions& options,
                                            const std::string& output_file,
                                            const std::vector<std::string>& skipped) {
  if (tree.nodes.empty() && !tree.excluded.empty())
    throw Error(Errc::kUsage, "every path is excluded, so there is nothing to sign", hint::kDropExclusion);

  std::vector<std::string> warnings;
  if (const std::vector<std::string> links = tree.outside_links(); !links.empty()) {
    if (!options.outside_links)
      throw Error(Errc::kOutsideLink, describe_outside_links(links), outside_links_hint(links));
    warnings.push_back(describe_outside_links(links));
  }
  // A pattern that keeps the signature out of its own tree is of use even before that file exists.
  std::vector<std::string> excluded = tree.excluded;
  if (const std::string root = join_path(resolve_output(tree.path), ""); starts_with(output_file, root))
    excluded.push_back(output_file.substr(root.size()));
  for (const std::string& pattern : options.exclude) {
    const std::vector<std::string> alone{pattern};
    const auto matches = [&](const std::string& path) { return is_excluded(path, alone); };
    if (std::any_of(excluded.begin(), excluded.end(), matches)) continue;
    const auto was_skipped = [&](const std::string& path) { return is_excluded_path(path, alone); };
    if (std::any_of(skipped.begin(), skipped.end(), was_skipped)) continue;
    if (is_excluded_path(tree.path, alone)) {
      throw Error(Errc::kUsage, with_value("--exclude", pattern) + " matches it, so there is nothing to sign",
                  hint::kDropExclusion);
    }
    require_relative(pattern, tree);
    warnings.push_back(with_value("--exclude", pattern) + " matched nothing");
  }
  return warnings;
}

}  // namespace pqsig
