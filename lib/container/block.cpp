#include "container/block.h"

#include "format/wire.h"
#include "math/digest.h"

namespace pqsig {
namespace {

Bytes message_for(ByteView covered) {
  return Writer().raw(as_bytes("pqsig signature v1")).raw(sha512(covered)).take();
}

}  // namespace

Bytes make_signature_body(const PublicKey& key, const Signer& signer, ByteView statement, unsigned threads) {
  const Bytes covered = SignatureBody::encode_covered(key.scheme_name(), key.fingerprint(), statement);
  Bytes body = SignatureBody::encode(covered, signer.sign(message_for(covered), threads));
  require_own_signature_valid(is_signed_by(SignatureBody::parse(body), key, threads));
  return body;
}

bool is_signed_by(const SignatureBody& body, const PublicKey& key, unsigned threads) {
  const Verifier& verifier = key.verifier();
  return body.fingerprint == key.fingerprint() && body.scheme == key.scheme_name() &&
         verifier.verify(message_for(body.covered), body.signature, threads);
}

void require_own_signature_valid(bool valid) {
  if (valid) return;
  throw Error(Errc::kInternal, "the new signature did not verify, so it was discarded",
              "if the signer holds the matching secret key, this is faulty hardware or a bug in pqsig");
}

}  // namespace pqsig
