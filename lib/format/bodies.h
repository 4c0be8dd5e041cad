// The binary bodies of keys and signatures. Parsed bodies are views into their input.
#pragma once

#include <optional>

#include "format/armor.h"
#include "pqsig/keys.h"

namespace pqsig {

struct PublicKeyBody {
  std::string_view scheme;
  ByteView key;

  static PublicKeyBody parse(ByteView body);
  Bytes encode() const;
};

struct SecretKeyBody {
  struct Encryption {
    unsigned log_n;
    ByteView salt;
    ByteView nonce;
    ByteView associated_data;
  };

  std::string_view scheme;
  Fingerprint fingerprint;
  std::optional<Encryption> encryption;
  ByteView payload;  // The secret, or its ciphertext and tag.

  static SecretKeyBody parse(ByteView body);
  // Throws Errc::kPassphrase if the key is encrypted and the passphrase is missing or wrong.
  SecretBytes secret(const PassphraseSource& passphrase) const;
};

// Encrypts unless the passphrase is empty.
SecretBytes encode_secret_key(const PublicKey& public_key, ByteView secret, ByteView passphrase);

// A secret key file holds exactly one.
Block secret_key_block(const ArmoredFile& file);

struct SignatureBody {
  std::string_view scheme;
  Fingerprint fingerprint;
  ByteView statement;
  ByteView signature;
  ByteView covered;  // The body up to and including the statement.

  static SignatureBody parse(ByteView body);
  [[nodiscard]] bool is_signed_by(const PublicKey& key, unsigned threads) const;
};

// Signs a statement, and verifies the result: a faulty signature can give a key away.
Bytes make_signature_body(const SecretKey& key, ByteView statement, unsigned threads);

// Throws Errc::kInternal unless `valid`.
void require_own_signature_valid(bool valid);

// All 64 digits, in either case.
std::optional<Fingerprint> parse_fingerprint(std::string_view hex);

}  // namespace pqsig
