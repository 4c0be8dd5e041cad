// A version of a policy that is being signed, and the complete versions that lead to it.
#pragma once

#include "policy/history.h"
#include "pqsig/policy_state.h"

namespace pqsig {

class PolicyDraft {
 public:
  // `history` must outlive it. Throws Errc::kConflict if the complete versions are not one unbroken line.
  PolicyDraft(const TrustPolicy& policy, const PolicyHistory& history, uint64_t now);

  PolicyState state() const;

  // Throws unless the version could be accepted, and a signature by this key would count towards that.
  void require_signer(const Fingerprint& signer) const;
  Bytes content_to_sign() const { return version_.signed_content(); }
  // It takes the place of that key's earlier signatures.
  void add_signature(ByteView body);

  // The signature file: every complete version, and this one.
  std::string encode() const;

 private:
  void find_line(const PolicyHistory& history);
  void review_step_to(const PolicyVersion& version);
  std::optional<std::string> obstacle() const;
  const TrustPolicy* parent() const { return parent_ == nullptr ? nullptr : &parent_->policy; }

  uint64_t now_;
  PolicyVersion version_;
  std::vector<const PolicyVersion*> line_;  // It may hold this version, and even later ones.
  std::vector<const PolicyVersion*> drafts_;
  const PolicyVersion* parent_ = nullptr;
  std::set<Fingerprint> earlier_signers_;
  std::optional<std::string> lapsed_;  // The first step before this version that recipients now refuse.
};

}  // namespace pqsig
