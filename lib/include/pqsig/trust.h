// The keys that a verifier trusts, and how they count towards a threshold.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pqsig/keys.h"

namespace pqsig {

enum class Reason;  // See verify.h.

// Why a check failed.
struct Failure {
  Reason reason;
  std::string message;
  std::string hint = {};
};

// It is met when `any` of these holders have signed.
struct Quorum {
  size_t any;
  std::vector<std::string> of;
};

// What a policy asks beyond a good signature by one of its keys.
struct TrustRules {
  std::string context;
  std::vector<Quorum> quorums;  // All must be met.
  std::map<Fingerprint, std::string> holder_of;
  std::map<Fingerprint, uint64_t> retired;
  Fingerprint policy = {};
  std::optional<uint64_t> expires = {};  // The policy's last good second.
  // If set, retirements are judged at this time, and not at the date that a signature claims.
  std::optional<uint64_t> retirement_clock = {};
  // Set if the policy does not follow from the pinned one. Nothing passes then.
  std::optional<Failure> broken_pin = {};
};

// Threads may share it once it is filled.
class TrustedKeys {
 public:
  TrustedKeys() = default;
  // For TrustPolicy. No key can be added later.
  TrustedKeys(const std::vector<PublicKey>& keys, TrustRules rules, const std::string& file);

  // Each call, or each file, is one holder: a person, with their old and new keys. `file` is for results.
  void add(const std::vector<PublicKey>& keys, const std::string& file = "");
  void add_path(const std::string& file_or_folder);  // A folder gives its *.pub files.

  // Trusts only these among the keys added, before or after.
  void pin(const std::vector<Fingerprint>& fingerprints);

  void revoke(const Fingerprint& fingerprint);
  // Each reads one fingerprint a line, with # comments, and returns how many there were. A failed download
  // leaves a blank list, so accept one only if it is kept by hand.
  enum class IfBlank { kRefuse, kAccept };
  size_t revoke_listed(const std::string& path, IfBlank blank = IfBlank::kRefuse);
  size_t revoke_listed(ByteView list, const std::string& list_name, IfBlank blank = IfBlank::kRefuse);

  void revoke_as(const TrustedKeys& other);  // All that `other` revokes.

  const std::optional<TrustRules>& rules() const { return rules_; }
  // Pinned, and revoked or not.
  std::vector<PublicKey> keys() const;
  const PublicKey* find(const Fingerprint& fingerprint) const;
  bool is_revoked(const Fingerprint& fingerprint) const;
  // The first file that gave this key. Empty if it came from none.
  std::string file_of(const Fingerprint& fingerprint) const;

  // Throws Errc::kMalformedList if a list has this key inside a comment, and none revokes it. That is what
  // appending to a list without a final line end does, so the key may be meant to be revoked.
  void require_not_named_in_comment(const Fingerprint& fingerprint) const;

  // How many independent holders these keys stand for. Keys that share a hybrid's half count once.
  size_t count_holders(const std::vector<Fingerprint>& signers) const;

 private:
  struct Holders;

  const Holders& holders() const;

  std::optional<TrustRules> rules_;
  std::map<Fingerprint, PublicKey> keys_;
  std::vector<std::vector<Fingerprint>> sources_;
  std::map<Fingerprint, std::string> key_files_;
  std::set<Fingerprint> pinned_;
  bool pinning_ = false;
  std::set<Fingerprint> revoked_;
  std::map<std::string, std::string> commented_;  // Long runs of hex digits in comments, by list.
  std::shared_ptr<Holders> holders_;              // Worked out once, on first use.
};

}  // namespace pqsig
