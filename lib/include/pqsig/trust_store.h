// Named keys, policies and revocations, as plain files in one folder: trusted/LABEL.pub, trusted/LABEL.policy
// and revoked. Every change is atomic and made under a lock, so programs on one host may share a store.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqsig/key_files.h"
#include "pqsig/policy_files.h"

namespace pqsig {

class TrustStore {
 public:
  enum class IfLabelExists { kRefuse, kAppend };

  // Stands for the user's own key, default.pub, wherever keys are chosen by label.
  static constexpr std::string_view kOwnLabel = "@me";

  // The folder is made by the first change.
  explicit TrustStore(std::string folder) : folder_(std::move(folder)) {}

  // The keys of these labels, each as one holder. A policy's label must stand alone, and brings its rules.
  TrustedKeys keys_of(const std::vector<std::string>& labels) const;
  // For a caller that chose no label: the keys of the only holder, or those that are pinned. Throws
  // Errc::kAmbiguousKey rather than let one holder vouch for another's files.
  TrustedKeys default_keys(const std::vector<Fingerprint>& pinned = {}) const;
  // Revokes what the store's list has.
  void apply_revocations(TrustedKeys& keys) const;

  // Empty if the user has no default key.
  std::optional<std::string> own_key_file() const;
  // Sorted.
  std::vector<std::string> labels() const;
  // The file with its keys or its policy. Throws Errc::kNoKey if there is no such label.
  std::string key_file(const std::string& label) const;
  bool has_label(const std::string& label) const;
  bool has_policy(const std::string& label) const;
  // Empty for a path that key_file() does not give.
  std::optional<std::string> label_of(const std::string& key_file) const;

  // A new label has up to 64 ASCII letters, digits and any of ._+@- but starts with a letter or digit.
  // Returns the keys that it did not hold before.
  std::vector<PublicKey> add(const std::string& label, const std::vector<PublicKey>& keys,
                             IfLabelExists if_exists = IfLabelExists::kRefuse) const;
  // Returns false if the label has this very policy already. A revoked one is Errc::kWrongKey.
  bool add(const std::string& label, const TrustPolicy& policy) const;
  // See update_policy. The store's revocations apply.
  PolicyUpdate update(const std::string& label, const std::vector<std::string>& newer_files,
                      const VerifyOptions& options = {}) const;
  // Each returns the label's file. A policy's keys cannot be removed, and a label goes with its last key.
  std::string remove(const std::string& label) const;
  std::string remove_keys(const std::string& label, const std::vector<Fingerprint>& fingerprints) const;

  // The revocation list, which may not exist yet, and all that the folder of labels holds.
  std::vector<std::string> files() const;

  std::string revocation_file() const;
  std::vector<Fingerprint> revoked() const;
  // Returns those that were not revoked before. The reason is one line, which becomes a comment.
  std::vector<Fingerprint> revoke(const std::vector<Fingerprint>& fingerprints,
                                  const std::string& reason = "") const;

 private:
  bool has_revocation_file() const;
  std::string keys_folder() const;
  // Empty for a text that would name a file elsewhere.
  std::string path_for(const std::string& label, std::string_view suffix) const;
  std::string prepare_for(const std::string& label, std::string_view suffix) const;
  void add_holder(const std::string& label, TrustedKeys& keys) const;

  std::string folder_;
};

}  // namespace pqsig
