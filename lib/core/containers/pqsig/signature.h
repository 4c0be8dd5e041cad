// pqsig's own container. See docs/format.md.
#pragma once

#include "containers/container.h"

namespace pqsig::own {

// Views into its input.
struct SignatureBody {
  static SignatureBody parse(ByteView body);

  std::string_view scheme;
  Fingerprint fingerprint;
  ByteView statement;
  ByteView signature;
  ByteView covered;  // The body up to and including the statement.
};

// Not yet verified.
Bytes sign_body(const PublicKey& key, const Signer& signer, Bytes statement, unsigned threads);

// The functions of its row.
UnverifiedClaim parse_claim(ByteView body);
std::optional<Statement> open_claim(const UnverifiedClaim& claim, const PublicKey& key, ByteView digest,
                                    unsigned threads);
SecretBytes sign_statement(SignatureFormat format, const PublicKey& key, const Signer& signer,
                           const Statement& statement, unsigned threads);
std::string key_text(const PublicKey& key, SignatureFormat format);

}  // namespace pqsig::own
