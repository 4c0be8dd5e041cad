// The three ways in which a recipient can use pqsig. Each keeps a store and revocations of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/model.h"

namespace pqsig::test {
class Shell;
}

namespace pqsig::test::model {

// A verdict on a release is the exit status and the reason, such as "1 revoked-key".
constexpr const char* kPass = "0 ok";

class Client {
 public:
  virtual ~Client() = default;

  virtual std::string name() const = 0;
  virtual void store(const Version& version) = 0;
  virtual void revoke(const Fingerprint& key_or_version) = 0;
  virtual bool takes_several_files() const { return true; }
  // Returns the exit status.
  virtual int update(const std::vector<Offer>& offers) = 0;
  // Opens what is stored.
  virtual TrustPolicy stored() const = 0;
  virtual std::string verify(const Release& release, std::optional<uint64_t> at) = 0;
  virtual std::string verify_pinned(const Release& release, std::optional<uint64_t> at, const Offer& offer,
                                    const Fingerprint& pin) = 0;
};

std::unique_ptr<Client> cpp_client();
std::unique_ptr<Client> c_client();
std::unique_ptr<Client> command_client(const Shell& shell);

}  // namespace pqsig::test::model
