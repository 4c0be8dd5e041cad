// Keys as pqsig stores them. Both classes are immutable, cheap to copy, and may be shared by threads.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "pqsig/registry.h"
#include "pqsig/scheme.h"

namespace pqsig {

// The SHA-256 of a public key's body.
using Fingerprint = std::array<uint8_t, 32>;

class PublicKey {
 public:
  // Every public key in an armored text. One of a scheme that this build lacks is kept, and fails on use.
  static std::vector<PublicKey> parse(ByteView text);

  PublicKey(std::string_view scheme_name, ByteView key);

  const std::string& scheme_name() const;
  const Scheme* scheme() const;  // Null if this build does not know it.
  ByteView bytes() const;
  const Fingerprint& fingerprint() const;
  std::string armor() const;

  // Loaded on first use. Throws Errc::kUnavailableScheme or Errc::kMalformedKey.
  const Verifier& verifier() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Called at most once, and only for an encrypted key.
using PassphraseSource = std::function<SecretBytes()>;

class SecretKey {
 public:
  static SecretKey generate(const Scheme& scheme = default_scheme());
  // Derives the public key and compares fingerprints, so a damaged key is never returned.
  static SecretKey parse(ByteView text, const PassphraseSource& passphrase = {});

  const Scheme& scheme() const;
  const PublicKey& public_key() const;
  const Signer& signer() const;
  // Encrypted, unless the passphrase is empty.
  SecretBytes armor(ByteView passphrase = {}) const;

 private:
  struct State;
  SecretKey(const Scheme& scheme, SecretBytes secret);
  std::shared_ptr<const State> state_;
};

}  // namespace pqsig
