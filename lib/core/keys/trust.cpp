#include "pqsig/trust.h"

#include <mutex>

#include "base/strings.h"
#include "keys/revocation.h"
#include "pqsig/error.h"
#include "schemes/hybrid.h"

namespace pqsig {
namespace {

// Disjoint sets of keys.
class KeySets {
 public:
  const Fingerprint& holder_of(const Fingerprint& key) {
    auto node = parents_.emplace(key, key).first;
    while (node->second != node->first) {
      const auto parent = parents_.find(node->second);
      node->second = parent->second;
      node = parent;
    }
    return node->first;
  }

  void join(const Fingerprint& left, const Fingerprint& right) {
    parents_[holder_of(left)] = holder_of(right);
  }

 private:
  std::map<Fingerprint, Fingerprint> parents_;
};

}  // namespace

struct TrustedKeys::Holders {
  std::once_flag found;
  std::map<Fingerprint, Fingerprint> of_key;  // One key stands for all of its holder's.
};

TrustedKeys::TrustedKeys(const std::vector<PublicKey>& keys, TrustRules rules, const std::string& file) {
  add(keys, file);
  rules_ = std::move(rules);
}

void TrustedKeys::add(const std::vector<PublicKey>& keys, const std::string& file) {
  if (keys.empty()) return;
  if (rules_) throw Error(Errc::kUsage, "a policy cannot be combined with other keys");
  // Expanded keys are large, so only the first, which is usually the one needed, stays loaded.
  for (const PublicKey& key : keys) {
    const bool is_first = keys_.empty() && &key == keys.data();
    if (is_first && key.scheme() != nullptr && key.scheme()->available()) {
      key.verifier();
    } else {
      key.check();
    }
  }
  holders_ = std::make_shared<Holders>();
  std::vector<Fingerprint>& source = sources_.emplace_back();
  for (const PublicKey& key : keys) {
    keys_.emplace(key.fingerprint(), key);
    source.push_back(key.fingerprint());
    if (!file.empty()) key_files_.emplace(key.fingerprint(), file);
  }
}

void TrustedKeys::pin(const std::vector<Fingerprint>& fingerprints) {
  if (rules_) throw Error(Errc::kUsage, "a policy chooses its own keys", "leave out --fingerprint");
  pinning_ = true;
  pinned_.insert(fingerprints.begin(), fingerprints.end());
}

void TrustedKeys::revoke(const Fingerprint& fingerprint) { revoked_.insert(fingerprint); }

size_t TrustedKeys::revoke_listed(ByteView list, const std::string& list_name, IfBlank blank) {
  const std::vector<Fingerprint> listed = with_source(list_name, [&] { return parse_revocation_list(list); });
  if (blank == IfBlank::kRefuse) with_source(list_name, [&] { require_not_blank(list); });
  revoked_.insert(listed.begin(), listed.end());
  commented_[list_name] += commented_digits(list);
  return listed.size();
}

void TrustedKeys::revoke_as(const TrustedKeys& other) {
  revoked_.insert(other.revoked_.begin(), other.revoked_.end());
  for (const auto& [list, digits] : other.commented_) commented_[list] += digits;
}

std::vector<PublicKey> TrustedKeys::keys() const {
  std::vector<PublicKey> trusted;
  for (const auto& [fingerprint, key] : keys_) {
    if (find(fingerprint) != nullptr) trusted.push_back(key);
  }
  return trusted;
}

const PublicKey* TrustedKeys::find(const Fingerprint& fingerprint) const {
  const auto found = keys_.find(fingerprint);
  if (found == keys_.end() || (pinning_ && pinned_.count(fingerprint) == 0)) return nullptr;
  return &found->second;
}

bool TrustedKeys::is_revoked(const Fingerprint& fingerprint) const {
  return revoked_.count(fingerprint) != 0;
}

std::string TrustedKeys::file_of(const Fingerprint& fingerprint) const {
  const auto found = key_files_.find(fingerprint);
  return found == key_files_.end() ? "" : found->second;
}

void TrustedKeys::require_not_named_in_comment(const Fingerprint& fingerprint) const {
  if (is_revoked(fingerprint)) return;
  for (const auto& [list, digits] : commented_) {
    if (contains(digits, to_hex(fingerprint))) throw named_in_comment(list, "key " + to_hex(fingerprint));
  }
}

// Links also run through keys that did not sign: too low a count can never pass a file wrongly.
const TrustedKeys::Holders& TrustedKeys::holders() const {
  std::call_once(holders_->found, [&] {
    KeySets sets;
    std::map<std::string_view, Fingerprint> owners;
    for (const auto& [fingerprint, key] : keys_) {
      for (const ByteView& part : detail::hybrid::key_parts(key.scheme(), key.bytes())) {
        sets.join(fingerprint, owners.emplace(as_text(part), fingerprint).first->second);
      }
    }
    for (const std::vector<Fingerprint>& source : sources_) {
      for (const Fingerprint& fingerprint : source) sets.join(fingerprint, source[0]);
    }
    for (const auto& [fingerprint, key] : keys_) holders_->of_key[fingerprint] = sets.holder_of(fingerprint);
  });
  return *holders_;
}

size_t TrustedKeys::count_holders(const std::vector<Fingerprint>& signers) const {
  std::set<Fingerprint> distinct;
  for (const Fingerprint& signer : signers) {
    if (find(signer) == nullptr || is_revoked(signer)) continue;
    distinct.insert(signers.size() == 1 ? signer : holders().of_key.at(signer));
  }
  return distinct.size();
}

}  // namespace pqsig
