// The user's configuration folder, and the two rules that its trust store puts on signers and writers.
#pragma once

#include <optional>
#include <string>

#include "pqsig/trust_store.h"

namespace pqsig {

// $XDG_CONFIG_HOME/pqsig, or else the system's usual place. Each is empty if the user has neither. A relative
// path is Errc::kUsage, since any folder that the user is in could then supply the trusted keys.
std::optional<std::string> find_config_folder();
std::optional<TrustStore> find_trust_store();

// The store's default.pub is half of the user's own key, which only a writer of key files may replace.
enum class OwnKey { kProtected, kReplaceable };

// Throws Errc::kExists if writing to `output` would replace a file of the store, under any name.
void require_not_in_trust_store(const std::string& output, OwnKey own_key = OwnKey::kProtected);

// Throws Errc::kWrongKey for a key that the store's list revokes. Nothing waives this.
void require_unrevoked_signer(const Fingerprint& signer);

}  // namespace pqsig
