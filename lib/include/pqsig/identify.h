// Interactive identification, for Stern, Véron, JKPT, CVE and their hybrids. A run shows that a holder of
// the key took part in it. It does not authenticate the channel.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "pqsig/keys.h"

namespace pqsig {

// One side of one run, over any channel. Until finished(): read expected_bytes() from the peer, pass them
// to step(), and send what it returns.
class Conversation {
 public:
  Conversation(Conversation&& other) noexcept;
  Conversation& operator=(Conversation&& other) noexcept;
  ~Conversation();

  // A Challenger is finished only once it has accepted.
  bool finished() const;
  size_t expected_bytes() const;
  // Throws Errc::kProtocol for a bad message, and for any call after that or after finishing.
  Bytes step(ByteView incoming);

 protected:
  struct State;
  Conversation();
  std::unique_ptr<State> state_;
};

// Both constructors throw Errc::kUsage for a scheme that has no identification.
class Prover : public Conversation {
 public:
  explicit Prover(const SecretKey& key);
};

// The verifying side. It speaks first, so it starts by expecting no bytes.
class Challenger : public Conversation {
 public:
  // A cheater passes with probability at most 2^-bits, from 16 bits to the scheme's level.
  explicit Challenger(const PublicKey& key, unsigned bits = 32);
};

struct IdentifyOptions {
  unsigned bits = 32;
  std::chrono::duration<double> timeout{30};
  bool allow_insecure = false;  // Permit weak schemes.
};

// Starts `command`, without a shell, and challenges the prover on its stdin and stdout. Returns if the
// prover passed, and else throws Errc::kProtocol within the timeout. The command is always reaped.
void identify_command(const PublicKey& key, const std::vector<std::string>& command,
                      const IdentifyOptions& options = {});

// Answers one run on this process's stdin and stdout.
void prove_on_stdio(const SecretKey& key, bool allow_insecure = false);

}  // namespace pqsig
