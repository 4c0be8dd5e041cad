// A recipient, who does everything through each client and holds the results against the model.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/clients.h"
#include "model/project.h"
#include "model/thief.h"

namespace pqsig::test::model {

class Recipient {
 public:
  enum class Keeps { kStore, kPin };

  // Starts from the project's current version. Without a shell, the command is not run.
  Recipient(World& world, const Project& project, const Thief& thief, std::string name, Keeps keeps,
            const Shell* shell);

  // What is stored or pinned.
  const Version& trusted() const { return trusted_; }
  bool has_store() const { return keeps_ == Keeps::kStore; }
  bool has_revoked() const { return !outlook_.revoked.empty(); }

  void revoke(const Fingerprint& key_or_version);
  // Each returns whether it passed.
  bool update(const std::vector<Offer>& offers);
  bool verify(const Release& release, std::optional<uint64_t> at);
  bool verify_pinned(const Release& release, std::optional<uint64_t> at, const Offer& offer);

 private:
  Version check_ending(const std::vector<Offer>& offers, const Outlook& outlook, const TrustPolicy& newest,
                       bool ok) const;
  void check_steps(const std::vector<Offer>& offers, const Outlook& outlook) const;
  void count_refused_steps(const Version& from, const std::vector<Offer>& offers) const;
  template <class Ask>
  std::string ask_each_client(const Ask& ask) const;
  void check_release(const Release& release, const Version& version, std::optional<uint64_t> at,
                     bool passed) const;

  World& world_;
  const Project& project_;
  const Thief& thief_;
  std::string name_;
  Keeps keeps_;
  Version trusted_;
  Outlook outlook_;
  std::vector<std::unique_ptr<Client>> clients_;
};

}  // namespace pqsig::test::model
