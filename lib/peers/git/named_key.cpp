#include "peers/git/named_key.h"

#include "base/strings.h"
#include "encoding/key_scan.h"
#include "keys/openssh/lines.h"
#include "os/file.h"
#include "os/paths.h"
#include "pqsig/foreign_keys.h"
#include "pqsig/inspect.h"
#include "pqsig/key_files.h"

namespace pqsig::git {
namespace {

std::string without_suffix(const std::string& path, std::string_view suffix) {
  return ends_with(path, suffix) ? path.substr(0, path.size() - suffix.size()) : path;
}

// Empty unless it is one public key in another tool's form, of a scheme that pqsig has.
std::optional<PublicKey> foreign_public_key(ByteView text) try {
  if (scan_for_keys(text).secret) return std::nullopt;
  const std::vector<PublicKey> keys = import_key(text).public_keys;
  return keys.size() == 1 ? std::optional(keys[0]) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // ssh-keygen may know it.
}

PublicKey own_public_key(ByteView text) {
  const std::vector<PublicKey> keys = PublicKey::parse(text);
  if (keys.size() == 1) return keys[0];
  throw Error(Errc::kUsage, "holds " + counted(keys.size(), "key"), "give a file with only one");
}

bool is_foreign_secret_key(const std::string& path) {
  constexpr size_t kExaminedBytes = 8192;
  const std::optional<FileStatus> status = status_of(path);
  if (!status || !status->is_regular()) return false;
  const KeyScan found = scan_for_keys(File::open_regular(path).read_start(kExaminedBytes));
  return found.secret && !found.secret_block;
}

void find_secret_beside(const std::string& public_path, const PublicKey& key, NamedKey& named) {
  const std::string base = without_suffix(public_path, ".pub");
  // ssh-keygen would sign with that key, so no prompt for one of pqsig's may stand in the way.
  const bool has_rival = named.suits_ssh_keygen && is_foreign_secret_key(base);
  for (const std::string& path : {base + ".key", base}) {
    if (path == public_path || is_absent(path) || is_directory(path)) continue;
    SecretBytes text = read_key_file(path);
    if (!scan_for_keys(text).secret_block) continue;
    const BlockSummary found = with_source(path, [&] { return inspect_secret_key(text); });
    if (found.fingerprint != key.fingerprint() || (found.encrypted && has_rival)) continue;
    named.secret_path = path;
    named.secret_text = std::move(text);
    return;
  }
}

}  // namespace

NamedKey find_named_key(const std::string& path, Holder holder) {
  const bool is_left_out = path != "-" && is_absent(path) && !is_absent(path + ".pub");
  std::string source = is_left_out ? path + ".pub" : path;
  SecretBytes text = read_key_file(source);
  if (const KeyScan found = scan_for_keys(text); found.secret_block) {
    if (holder == Holder::kAgentOrFile) return {std::nullopt, source, std::move(text)};
    if (!found.public_block) text = read_key_file(source = without_suffix(source, ".key") + ".pub");
  }
  NamedKey named;
  const bool is_own = scan_for_keys(text).public_block;
  named.public_key =
      is_own ? with_source(source, [&] { return own_public_key(text); }) : foreign_public_key(text);
  named.suits_ssh_keygen =
      !is_own && (!named.public_key || ssh::is_openssh_scheme(named.public_key->scheme_name()));
  if (named.public_key && holder == Holder::kAgentOrFile)
    find_secret_beside(source, *named.public_key, named);
  return named;
}

}  // namespace pqsig::git
