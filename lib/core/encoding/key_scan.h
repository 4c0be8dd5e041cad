// Whether a file or an argument holds a key, even one that is damaged or in a mix of encodings.
#pragma once

#include "pqsig/bytes.h"

namespace pqsig {

struct KeyScan {
  // The marker of such a block of pqsig's, as it stands or under one more layer of base64.
  bool public_block;
  bool secret_block;
  // A marker or the first digits of a public key, in pqsig's or OpenSSL's armor.
  bool public_part;
  // The first digits of one of pqsig's secret keys. A text that only speaks of keys has none.
  bool secret_digits;
  // Any sign of a secret key, pqsig's or another tool's. No message may repeat it, and no output replace it.
  bool secret;
};

KeyScan scan_for_keys(ByteView file);

// Whether the file has the first digits of the one secret key whose body starts with these bytes.
bool shows_key_starting(ByteView file, ByteView body_start);

// One ASN.1 SEQUENCE that fills the file, as each of OpenSSL's binary keys is.
bool is_der(ByteView file);

}  // namespace pqsig
