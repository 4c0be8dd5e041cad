// The code, and the secret choice of its columns.
#pragma once

#include "schemes/sdith/layout.h"

namespace pqsig::detail::sdith {

using Column = kernels::Gf128Quad;

struct PublicKey {
  Bytes encoded;
  AlignedVector<Column> columns;
  Column syndrome;
};

struct SecretKey {
  PublicKey public_key;
  SecretBytes seed;
  Wiped<Witness> witness;
};

// The caller checks the lengths; any bytes of the right length are a key.
PublicKey expand_public_key(ByteView encoded);
SecretKey expand_secret_key(ByteView seed);

}  // namespace pqsig::detail::sdith
