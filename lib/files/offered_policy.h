// A policy file and the signature file beside it, each read once.
#pragma once

#include "pqsig/policy_updates.h"

namespace pqsig {

class OfferedPolicy {
 public:
  explicit OfferedPolicy(const std::string& path);

  // It stays without one if there is no such file.
  void read_signature();

  // Its views live as long as this object.
  PolicyOffer offer() const;
  const std::string& name() const { return name_; }

 private:
  std::string path_;
  std::string name_;
  SecretBytes policy_;
  std::optional<SecretBytes> signature_;
};

}  // namespace pqsig
