// The members of TrustStore that keep its revocation list.
#include <set>

#include "base/strings.h"
#include "encoding/text.h"
#include "files/amendment.h"
#include "keys/revocation.h"
#include "os/folder.h"
#include "os/process.h"
#include "pqsig/trust_store.h"

namespace pqsig {
namespace {

// The user's home folder, or one above it. The usual configuration is two levels below the home folder.
bool holds_home(const std::string& folder) {
  const std::optional<std::string> usual = usual_config_folder();
  return usual && starts_with(join_path(folder_of(folder_of(*usual)), ""), join_path(folder, ""));
}

}  // namespace

std::string TrustStore::revocation_file() const { return join_path(folder_, "revoked"); }

// A home folder that is absent or closed has no list. Anywhere else, a folder that is closed or a link to
// nothing may hide one.
bool TrustStore::has_revocation_file() const {
  const std::string path = revocation_file();
  const bool was_absent = is_absent(path);  // Asked first, since another program may be making the list.
  if (name_exists(path)) {
    File::open_regular(path);
    return true;
  }
  std::string nearest = folder_;
  while (!name_exists(nearest) && folder_of(nearest) != nearest) nearest = folder_of(nearest);
  if (nearest != folder_ && holds_home(nearest)) return false;
  const std::optional<FileStatus> name = status_of_name(nearest);
  if (!name || name->type == FileType::kCharacterDevice || (is_directory(nearest) && was_absent))
    return false;
  throw Error(Errc::kUnreadable, path + ": cannot be checked, because " + nearest + " cannot be entered",
              "restore that folder, or point XDG_CONFIG_HOME at another");
}

void TrustStore::apply_revocations(TrustedKeys& keys) const {
  if (has_revocation_file()) keys.revoke_listed(revocation_file(), TrustedKeys::IfBlank::kAccept);
}

std::vector<Fingerprint> TrustStore::revoked() const {
  if (!has_revocation_file()) return {};
  const SecretBytes text = File::open_regular(revocation_file()).read_all(limits::kRevocationList);
  return with_source(revocation_file(), [&] { return parse_revocation_list(text); });
}

std::vector<Fingerprint> TrustStore::revoke(const std::vector<Fingerprint>& fingerprints,
                                            const std::string& reason) const {
  const std::string comment = revocation_comment(reason);
  create_private_folder(folder_);
  const Amendment file(revocation_file(), limits::kRevocationList);
  const ByteView old = file.old() ? ByteView(*file.old()) : ByteView();
  const std::vector<Fingerprint> listed =
      with_source(revocation_file(), [&] { return parse_revocation_list(old); });
  std::set<Fingerprint> known(listed.begin(), listed.end());
  std::vector<Fingerprint> added;
  std::string lines;
  for (const Fingerprint& fingerprint : fingerprints) {
    if (known.insert(fingerprint).second) lines += to_hex(added.emplace_back(fingerprint)) + comment + "\n";
  }
  SecretBytes storage;
  if (!added.empty()) file.replace_adding(decode_text(old, storage), lines);
  return added;
}

}  // namespace pqsig
