// OpenSSH's detached signature, SSHSIG. See docs/format.md.
#pragma once

#include <string>
#include <vector>

#include "format/pem.h"
#include "openssh/key_blob.h"

namespace pqsig::ssh {

// The namespace for a context, which unlike a context is never empty.
std::string_view namespace_for(std::string_view context);

// Views into its input.
struct Signature {
  static Signature parse(ByteView body);

  // The digest is not stored, so only the content can show whether the signature is good.
  [[nodiscard]] bool covers(ByteView digest, const PublicKey& key, unsigned threads) const;

  KeyBlob signer;
  std::string_view name_space;
  Hash hash;
  ByteView value;  // The scheme's own bytes. Empty for a key type that pqsig does not have.
};

struct Terms {
  SignatureFormat format;
  std::string_view name_space;
  Hash hash;
};

// Not yet verified.
Bytes sign(const PublicKey& key, const Signer& signer, const Terms& terms, ByteView digest, unsigned threads);

std::string to_armor(ByteView body);
pem::Blocks read_armor(ByteView file);
// The bodies of a file's signatures. If there are none, the error says what it holds instead.
std::vector<SecretBytes> require_signatures(ByteView file);

// Describes each signature that is not the signer's own. Empty if the file holds anything but SSH signatures.
std::optional<std::vector<std::string>> signatures_of_others(ByteView file, const Fingerprint& signer);

}  // namespace pqsig::ssh
