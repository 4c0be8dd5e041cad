// A thief who copies some of the project's keys, sets any date, and chooses which files a recipient gets.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/project.h"

namespace pqsig::test::model {

class Thief {
 public:
  Thief(World& world, const Project& project);

  void steal();
  const Fingerprints& keys() const { return keys_; }

  // For a recipient who trusts this version.
  Offer offer(const Version& trusted);
  std::vector<Offer> offers(const Version& trusted);
  // No honest signer has signed its content.
  Release forge_release(const Version& trusted);

 private:
  Offer seen_offer();
  Offer offer_with(const Version& version);
  Offer forge_after(const Offer& base);
  TrustPolicy tamper(TrustPolicy policy);
  Offer cosign_draft();
  Offer rearrange(const Offer& offer);
  Offer cut_short(const Offer& offer);
  void sign(Entry& entry);
  uint64_t any_date();

  World& world_;
  const Project& project_;
  PublicKey own_key_;
  Fingerprints keys_;
  size_t
      thefts_left_;  // Of keys that are in service. Those that the project has put aside are easier to find.
  std::vector<Offer> forged_;
};

}  // namespace pqsig::test::model
