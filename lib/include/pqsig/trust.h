// The keys that a verifier trusts, and how they count towards a threshold.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "pqsig/keys.h"

namespace pqsig {

// Threads may share it once it is filled.
class TrustedKeys {
 public:
  // Each call, or each file, is one source: a person, with their old and new keys.
  void add(const std::vector<PublicKey>& keys);
  void add_path(const std::string& file_or_folder);  // A folder gives its *.pub files.

  // One holder's file. Its keys count once even if it is the only source.
  void add_holder(const std::string& file);

  // Trusts only these among the keys added, before or after.
  void pin(const std::vector<Fingerprint>& fingerprints);

  void revoke(const Fingerprint& fingerprint);
  // Reads one fingerprint a line, with # comments, and returns how many there were.
  size_t revoke_listed(const std::string& path);

  // Pinned, and revoked or not.
  std::vector<PublicKey> keys() const;
  const PublicKey* find(const Fingerprint& fingerprint) const;
  bool is_revoked(const Fingerprint& fingerprint) const;
  // The first file that gave this key. Empty if it came from none.
  std::string file_of(const Fingerprint& fingerprint) const;

  // How many independent holders these keys stand for. Keys that share a hybrid's half count once, and
  // so do keys from one source, unless it is the only source.
  size_t count_holders(const std::vector<Fingerprint>& signers) const;

  size_t source_count() const { return sources_.size(); }
  // The revocation list, if any, that has this fingerprint inside a comment, where it revokes nothing.
  std::optional<std::string> list_with_comment_on(const Fingerprint& fingerprint) const;

 private:
  struct Holders;

  void add_file(const std::string& path);
  void count_sources_as_holders();
  const Holders& holders() const;

  std::map<Fingerprint, PublicKey> keys_;
  std::vector<std::vector<Fingerprint>> sources_;
  std::set<std::pair<uint64_t, uint64_t>> files_;  // Device and inode.
  std::map<Fingerprint, std::string> key_files_;
  bool sources_are_holders_ = false;
  std::set<Fingerprint> pinned_;
  bool pinning_ = false;
  std::set<Fingerprint> revoked_;
  std::map<std::string, std::string> commented_;  // Long runs of hex digits in comments, by list.
  std::shared_ptr<Holders> holders_;              // Worked out once, on first use.
};

}  // namespace pqsig
