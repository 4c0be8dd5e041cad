#include "pqsig/trust.h"

#include "base/context.h"
#include "format/revocation.h"
#include "io/file.h"
#include "schemes/hybrid.h"
#include "signing/key_sources.h"

namespace pqsig {
namespace {

// Disjoint sets of keys.
class Holders {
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

void TrustedKeys::add(const std::vector<PublicKey>& keys) {
  if (keys.empty()) return;
  // Expanded keys are large, so only the first, which is usually the one needed, stays loaded.
  for (const PublicKey& key : keys) require_well_formed(key, keys_.empty() && &key == keys.data());
  std::vector<Fingerprint>& source = sources_.emplace_back();
  for (const PublicKey& key : keys) {
    keys_.emplace(key.fingerprint(), key);
    source.push_back(key.fingerprint());
  }
}

void TrustedKeys::add_file(const std::string& path) {
  const File file = File::open(path);
  const FileId identity = file_id(file.status());
  if (files_.count(identity) != 0) return;
  const SecretBytes text = file.read_all(limits::kKeyFile);
  naming(file.name(), [&] { add(PublicKey::parse(text)); });
  files_.insert(identity);
}

void TrustedKeys::add_path(const std::string& file_or_folder) {
  if (!is_directory(file_or_folder)) return add_file(file_or_folder);
  const std::vector<std::string> paths = public_key_files_in(file_or_folder);
  if (paths.empty()) {
    throw Error(Errc::kNoKey, file_or_folder + ": holds no *.pub file", "put the signers' public keys there");
  }
  for (const std::string& path : paths) add_file(path);
}

void TrustedKeys::pin(const std::vector<Fingerprint>& fingerprints) {
  pinning_ = true;
  pinned_.insert(fingerprints.begin(), fingerprints.end());
}

void TrustedKeys::revoke(const Fingerprint& fingerprint) { revoked_.insert(fingerprint); }

size_t TrustedKeys::revoke_listed(const std::string& path) {
  const File file = File::open(path);
  const SecretBytes text = file.read_all(limits::kRevocationList);
  const std::vector<Fingerprint> listed = naming(file.name(), [&] { return parse_revocation_list(text); });
  revoked_.insert(listed.begin(), listed.end());
  return listed.size();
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

// Links also run through keys that did not sign: too low a count can never pass a file wrongly.
size_t TrustedKeys::count_holders(const std::vector<Fingerprint>& signers) const {
  Holders holders;
  if (signers.size() > 1) {
    std::map<std::string_view, Fingerprint> owners;
    for (const auto& [fingerprint, key] : keys_) {
      for (const ByteView half : detail::hybrid::key_halves(key.scheme_name(), key.bytes())) {
        holders.join(fingerprint, owners.emplace(as_text(half), fingerprint).first->second);
      }
    }
    for (const std::vector<Fingerprint>& source : sources_) {
      if (sources_.size() == 1) break;
      for (const Fingerprint& fingerprint : source) holders.join(fingerprint, source[0]);
    }
  }
  std::set<Fingerprint> distinct;
  for (const Fingerprint& signer : signers) {
    if (find(signer) != nullptr && !is_revoked(signer)) distinct.insert(holders.holder_of(signer));
  }
  return distinct.size();
}

}  // namespace pqsig
