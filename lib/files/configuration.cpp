#include "files/configuration.h"

#include "base/strings.h"
#include "files/overwrite.h"
#include "os/paths.h"
#include "os/process.h"

namespace pqsig {
namespace {

std::set<FileId> files_of_store(OwnKey own_key) {
  const std::optional<TrustStore> store = find_trust_store();
  if (!store) return {};
  std::vector<std::string> files = store->files();
  if (own_key == OwnKey::kProtected) files.push_back(store->own_key_file().value_or(""));
  return ProtectedPaths({}, {}, files).files;
}

}  // namespace

std::optional<std::string> find_config_folder() {
  const std::string_view chosen = variable("XDG_CONFIG_HOME").value_or("");
  std::optional<std::string> folder = chosen.empty() ? usual_config_folder() : join_path(chosen, "pqsig");
  if (!folder || starts_at_root(*folder)) return folder;
  throw Error(Errc::kUsage, "the configuration folder " + in_quotes(*folder) + " is a relative path",
              chosen.empty()
                  ? "set HOME (APPDATA on Windows) or XDG_CONFIG_HOME to an absolute path"
                  : "set XDG_CONFIG_HOME to an absolute path; a shell leaves ~ as it is in quotes");
}

std::optional<TrustStore> find_trust_store() {
  const std::optional<std::string> folder = find_config_folder();
  return folder ? std::optional(TrustStore(*folder)) : std::nullopt;
}

void TrustStoreGuard::check(const std::string& output) const {
  const std::optional<FileStatus> old = status_of(output);
  if (!old || !old->is_regular()) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  if (!files_) files_ = files_of_store(own_key_);
  if (files_->count(old->id) == 0) return;
  throw not_replaced(output, "is part of the trust store",
                     "choose another name; 'pqsig trust' changes the store");
}

void require_unrevoked_signer(const Fingerprint& signer) {
  TrustedKeys distrusted;
  if (const std::optional<TrustStore> store = find_trust_store()) store->apply_revocations(distrusted);
  if (distrusted.is_revoked(signer))
    throw Error(Errc::kWrongKey, "you have revoked key " + to_hex(signer), "sign with another key");
}

}  // namespace pqsig
