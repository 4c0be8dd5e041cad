// The user's configuration folder, and the two rules that its trust store puts on signers and writers.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "os/file.h"
#include "pqsig/trust_store.h"

namespace pqsig {

// $XDG_CONFIG_HOME/pqsig, or else the system's usual place. Each is empty if the user has neither. A relative
// path is Errc::kUsage, since any folder that the user is in could then supply the trusted keys.
std::optional<std::string> find_config_folder();
std::optional<TrustStore> find_trust_store();

// The store's default.pub is half of the user's own key, which only a writer of key files may replace.
enum class OwnKey { kProtected, kReplaceable };

// Lists the store once, when an output first turns out to exist. Threads may share it.
class TrustStoreGuard {
 public:
  explicit TrustStoreGuard(OwnKey own_key = OwnKey::kProtected) : own_key_(own_key) {}
  // Throws Errc::kExists if writing to `output` would replace a file of the store, under any name.
  void check(const std::string& output) const;

 private:
  OwnKey own_key_;
  mutable std::mutex mutex_;
  mutable std::optional<std::set<FileId>> files_;
};

inline void require_not_in_trust_store(const std::string& output, OwnKey own_key = OwnKey::kProtected) {
  TrustStoreGuard(own_key).check(output);
}

// Throws Errc::kWrongKey for a key that the store's list revokes. Nothing waives this.
void require_unrevoked_signer(const Fingerprint& signer);

}  // namespace pqsig
