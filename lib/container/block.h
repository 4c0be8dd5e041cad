// One signature block: what its scheme signs, and how it is made and checked.
#pragma once

#include "format/bodies.h"

namespace pqsig {

// Signs a statement, and verifies the result: a faulty signature can give a key away.
Bytes make_signature_body(const PublicKey& key, const Signer& signer, ByteView statement, unsigned threads);

[[nodiscard]] bool is_signed_by(const SignatureBody& body, const PublicKey& key, unsigned threads);

// Throws Errc::kInternal unless `valid`.
void require_own_signature_valid(bool valid);

}  // namespace pqsig
