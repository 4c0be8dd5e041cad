// The half of verification that needs no content: which blocks of a signature file are authentic and in
// force.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/armor.h"
#include "format/statement.h"
#include "openssh/signature.h"
#include "verdict/policy.h"

namespace pqsig {

// An SSH signature does not hold the digest that it covers, so it can be checked only with the content.
struct UncheckedSignature {
  ssh::Signature signature;
  unsigned threads;
};

// A statement that a trusted key signed, for this context, and that has not expired.
struct Claim {
  const PublicKey* key;
  Statement statement;
  // If this is set, nothing is authentic yet, and the statement has only a hash, which no content matches.
  std::optional<UncheckedSignature> unchecked = {};
};

// Immutable once made, so paths that share it may be checked side by side.
class Claims {
 public:
  // `text` must outlive this object. `source` names it in messages, and may be empty.
  Claims(const Policy& policy, ByteView text, const std::string& source, unsigned threads);
  // For a signature that could not be had.
  explicit Claims(Failure failure) : failure_(std::move(failure)) {}

  const std::vector<Claim>& in_force() const { return claims_; }
  // Of the blocks that gave no claim, the failure that got furthest.
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  std::vector<ByteView> read_blocks(SignatureFormat format, ByteView text);
  std::optional<Failure> examine_block(const Policy& policy, ByteView block, unsigned threads);

  std::optional<ArmoredFile> armor_;
  std::vector<SecretBytes> ssh_bodies_;
  std::vector<Claim> claims_;
  std::optional<Failure> failure_;
};

}  // namespace pqsig
