// Signers for keys that are held outside this process. Pass one to the functions of pqsig/sign.h.
//
// Each makes one request at a time, and verifies the answer. An agent or a program that is missing, refuses,
// answers wrongly or takes too long is Errc::kSignerFailed.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pqsig/keys.h"

namespace pqsig {

// For each request. A person may have to confirm it, or to type a PIN.
constexpr std::chrono::milliseconds kRemoteTimeout = std::chrono::minutes(5);

// Runs `command`, without a shell, for each signature. It gets the message on its stdin, and must write the
// scheme's bare signature to its stdout and exit with 0.
std::unique_ptr<const Signer> program_signer(const PublicKey& key, std::vector<std::string> command,
                                             std::chrono::milliseconds timeout = kRemoteTimeout);

// An ssh-agent, which takes keys of ssh-mldsa44-ed25519 and ed25519.
class SshAgent {
 public:
  // `socket_path` is what SSH_AUTH_SOCK holds. Throws unless something listens there.
  explicit SshAgent(std::string socket_path, std::chrono::milliseconds timeout = kRemoteTimeout);

  // Throws unless the agent holds the key.
  std::unique_ptr<const Signer> signer(const PublicKey& key) const;

  // The agent forgets the key after the lifetime, if there is one.
  void add(const SecretKey& key, const std::string& comment,
           std::optional<uint32_t> lifetime_seconds = std::nullopt) const;

 private:
  Bytes exchange(ByteView request) const;

  std::string socket_path_;
  std::chrono::milliseconds timeout_;
};

}  // namespace pqsig
