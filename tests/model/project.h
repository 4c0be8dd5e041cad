// An honest project, which edits and signs its policy with the library's own functions. It keeps every key,
// even one that a thief has copied.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/world.h"
#include "pqsig/policy_files.h"
#include "support/folder.h"

namespace pqsig::test::model {

class Project {
 public:
  explicit Project(World& world);

  // Makes one change, and then signs it or leaves it as a draft. It may notice one of the stolen keys.
  void change_policy(const Fingerprints& stolen);
  void release();
  // Gives every holder a lasting key, lifts any expiry, and makes a release that must pass.
  void make_last_release();

  const Version& current() const { return published_.back().version; }
  // The complete versions, oldest first.
  const std::vector<Offer>& published() const { return published_; }
  bool has_published(const Fingerprint& version) const;
  // What a recipient needs to reach the current version.
  std::vector<Offer> newest_files() const;
  const std::vector<Offer>& abandoned_drafts() const { return abandoned_drafts_; }
  const std::vector<Release>& releases() const { return releases_; }

 private:
  bool edit(TrustPolicy& policy, const Fingerprints& stolen);
  bool rotate(TrustPolicy& policy, const Fingerprint& key, const std::function<void()>& end_service);
  std::vector<Quorum> random_rule(const TrustPolicy& policy);
  void discard_edits();

  std::vector<Fingerprint> lasting_signers(const Version& draft);
  void sign_as_plain_file(const Version& draft);
  void sign_in_turn(const Version& draft);
  void sign_apart(const Version& draft);
  void sign_once(const Version& draft);
  PolicyState sign(const std::string& name, const Version& draft, const Fingerprint& key,
                   SignatureFile& file);
  PolicySource source(const std::string& name) const;
  void publish(const Version& version, const SignatureFile& signatures);
  void sign_new_release(const Fingerprints& keys);

  World& world_;
  Folder folder_;
  bool signs_plain_files_;  // As projects did before there were histories.
  SignatureFile history_;
  std::map<Bytes, StepSignature> signatures_made_;
  std::vector<Offer> published_;
  std::vector<Offer> abandoned_drafts_;
  std::vector<Release> releases_;
};

}  // namespace pqsig::test::model
