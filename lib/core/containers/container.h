// The containers that signatures come in. Each has a folder here, and a row in table.cpp.
#pragma once

#include <optional>
#include <string>

#include "base/limits.h"
#include "content/statement.h"
#include "encoding/armor.h"
#include "pqsig/sign.h"
#include "pqsig/verify.h"

namespace pqsig {

// What a block says of itself, which anyone could have written. It holds views into the block.
struct UnverifiedClaim {
  ByteView body;
  std::optional<Fingerprint> signer;  // Empty for a type of key that pqsig does not have.
  std::string signer_in_words;
  ByteView statement;  // Not parsed, and empty if the block does not say what it covers.
  // Then it can be checked only with the content's digest of this hash.
  std::optional<Hash> content_hash = {};
  std::optional<std::string_view> context = {};  // Only where no statement holds it.
};

struct Container {
  // What it can carry, beside a context and one file's SHA-2 digest.
  enum Feature : unsigned {
    kName = 1 << 0,
    kTimes = 1 << 1,
    kComment = 1 << 2,
    kDirectory = 1 << 3,
    kTreeHash = 1 << 4,
    kCoSigners = 1 << 5,
    kEveryScheme = 1 << 6,  // Without it, other programs can verify only OpenSSH's schemes.
  };

  SignatureFormat format;
  std::string_view name;
  std::string_view noun;
  std::string_view suffix;
  std::string_view foreign_title;  // Of its armor; empty for pqsig's own.
  Limit file_limit;
  unsigned features;
  std::string_view default_context;
  std::optional<Hash> default_hash;  // Empty for the scheme's own.

  UnverifiedClaim (*parse)(ByteView body);
  // The statement, if the key signed it. `digest` is the content's, where the claim needs it.
  std::optional<Statement> (*open)(const UnverifiedClaim& claim, const PublicKey& key, ByteView digest,
                                   unsigned threads);
  // An armored block, not yet verified.
  SecretBytes (*sign)(SignatureFormat format, const PublicKey& key, const Signer& signer,
                      const Statement& statement, unsigned threads);
  // A public key, as this container's verifiers take it.
  std::string (*key_text)(const PublicKey& key, SignatureFormat format);

  bool carries(Feature feature) const { return (features & feature) != 0; }
  std::string_view context_for(std::string_view given) const {
    return given.empty() ? default_context : given;
  }

  // Throws for a file that is past the limit, or whose armor is damaged.
  ArmoredFile read(ByteView file) const;
  // Signs, and verifies the result: a faulty signature can give a key away.
  SecretBytes make_block(const PublicKey& key, const Signer& signer, Statement statement,
                         unsigned threads) const;

  // Each throws Errc::kUsage for what it cannot honour.
  void require_fit(const SignOptions& options, const OutputOptions& output) const;
  void require_fit(const VerifyOptions& options) const;
  void require_fit_for_directory(const std::string& path) const;
};

Span<const Container> all_containers();
const Container& container_for(SignatureFormat format);

// A statement that a key has signed. Only a good signature makes one.
class AuthenticClaim {
 public:
  // `key` must outlive the result.
  static std::optional<AuthenticClaim> check(const Container& container, const UnverifiedClaim& claim,
                                             const PublicKey& key, ByteView digest, unsigned threads);

  const PublicKey& key() const { return *key_; }
  const Statement& statement() const { return statement_; }

 private:
  AuthenticClaim(const PublicKey& key, Statement statement) : key_(&key), statement_(std::move(statement)) {}

  const PublicKey* key_;
  Statement statement_;
};

// Throws Errc::kInternal unless `valid`.
void require_own_signature_valid(bool valid);

}  // namespace pqsig
