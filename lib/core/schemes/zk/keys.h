// Loaded keys. They never change.
#pragma once

#include "pqsig/schemes/zk_policy.h"
#include "schemes/zk/code.h"

namespace pqsig::detail::zk {

struct ExpandedPublicKey {
  Params set;
  Code code;
  Bytes encoded;  // The code's seed, then y.

  ByteView y() const { return ByteView(encoded).subspan(set.digest_bytes()); }
};

struct ExpandedSecretKey {
  ExpandedPublicKey public_key;
  SecretBytes seed;
  SecretBytes s;  // Of weight w, with y = H(s) or y = G(m) + s.
  SecretBytes m;  // Empty unless set.has_message().
};

// Both throw Errc::kMalformedKey.
ExpandedPublicKey expand_public_key(const Params& set, ByteView encoded);
ExpandedSecretKey expand_secret_key(const Params& set, ByteView seed);

// The set's name after its length, which keeps the hashes of different sets apart.
Bytes name_field(const Params& set);

}  // namespace pqsig::detail::zk
