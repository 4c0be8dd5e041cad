#include "containers/pqsig/signature.h"

#include "encoding/head.h"
#include "math/digest.h"

namespace pqsig::own {
namespace {

Bytes message_for(ByteView covered) {
  return Writer().raw(as_bytes("pqsig signature v1")).raw(sha512(covered)).take();
}

}  // namespace

SignatureBody SignatureBody::parse(ByteView body) {
  Reader reader(body, BlockType::kSignature);
  SignatureBody parsed{};
  parsed.scheme = read_head(reader, BlockType::kSignature);
  parsed.fingerprint = fingerprint_from(reader.raw(sizeof(Fingerprint)));
  parsed.statement = reader.string();
  parsed.covered = reader.consumed();
  parsed.signature = reader.string();
  reader.finish();
  return parsed;
}

Bytes sign_body(const PublicKey& key, const Signer& signer, Bytes statement, unsigned threads) {
  Writer body = start_body(BlockType::kSignature, key.scheme_name());
  body.raw(key.fingerprint()).string(statement);
  statement = Bytes();  // That of a large tree would otherwise be held three times as the body grows.
  return body.string(signer.sign(message_for(body.written()), threads)).take();
}

UnverifiedClaim parse_claim(ByteView body) {
  const SignatureBody parsed = SignatureBody::parse(body);
  return {body, parsed.fingerprint, "key " + to_hex(parsed.fingerprint), parsed.statement};
}

// The statement is parsed only once its signature has passed.
std::optional<Statement> open_claim(const UnverifiedClaim& claim, const PublicKey& key, ByteView /*digest*/,
                                    unsigned threads) {
  const SignatureBody body = SignatureBody::parse(claim.body);
  if (body.fingerprint != key.fingerprint() || body.scheme != key.scheme_name() ||
      !key.verifier().verify(message_for(body.covered), body.signature, threads)) {
    return std::nullopt;
  }
  return Statement::parse(body.statement);
}

SecretBytes sign_statement(SignatureFormat /*format*/, const PublicKey& key, const Signer& signer,
                           const Statement& statement, unsigned threads) {
  return to_armor(BlockType::kSignature, sign_body(key, signer, statement.encode(), threads));
}

std::string key_text(const PublicKey& key, SignatureFormat /*format*/) { return key.armor(); }

}  // namespace pqsig::own
