// The half of verification that needs no content: which blocks of a signature file are authentic and in
// force.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/armor.h"
#include "format/statement.h"
#include "pqsig/verify.h"

namespace pqsig {

struct Failure {
  Reason reason;
  std::string message;
  std::string hint = {};
};

// A statement that a trusted key signed, for this context, and that has not expired.
struct Claim {
  const PublicKey* key;
  Statement statement;
};

// Immutable once made, so paths that share it may be checked side by side.
class SignatureFile {
 public:
  struct Policy {
    const TrustedKeys& keys;
    const VerifyOptions& options;
    uint64_t now;
    unsigned threads;
  };

  // Reads options.signature_path, or else the file beside `signed_path`.
  SignatureFile(const Policy& policy, const std::string& signed_path);
  SignatureFile(const Policy& policy, ByteView text);

  const std::vector<Claim>& claims() const { return claims_; }
  // Of the blocks that gave no claim, the failure that got furthest.
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  void examine(const Policy& policy, ByteView text, const std::string& name);
  std::optional<Failure> examine_block(const Policy& policy, ByteView block);

  SecretBytes text_;
  std::optional<ArmoredFile> armor_;
  std::vector<Claim> claims_;
  std::optional<Failure> failure_;
};

}  // namespace pqsig
