#include "containers/ssh/signature.h"

#include "encoding/wire.h"

namespace pqsig::ssh {
namespace {

constexpr std::string_view kMagic = "SSHSIG";
constexpr uint32_t kVersion = 1;
constexpr size_t kColumns = 70;

// The namespace, the reserved field and the hash, which stand both in the body and in the message.
Bytes shared_fields(std::string_view name_space, Hash hash) {
  return Writer().string(name_space, limits::kContext).string({}).string(as_bytes(to_string(hash))).take();
}

Bytes message_for(std::string_view name_space, Hash hash, ByteView digest) {
  return Writer().raw(as_bytes(kMagic)).raw(shared_fields(name_space, hash)).string(digest).take();
}

// The key that a signature carries only names the signer. The trusted key does the checking.
const Scheme* no_schemes(std::string_view /*name*/) { return nullptr; }

}  // namespace

Signature Signature::parse(ByteView body, SchemeLookup schemes) {
  Reader reader(body, BlockType::kSignature);
  if (as_text(reader.raw(kMagic.size())) != kMagic) reader.reject("it does not start with 'SSHSIG'");
  if (reader.integer<uint32_t>() != kVersion) reader.reject("its version is not 1");
  KeyBlob signer = KeyBlob::parse(reader.string(), BlockType::kSignature, schemes);
  const std::string_view name_space = reader.string(limits::kContext);
  if (name_space.empty()) reader.reject("its namespace is empty");
  // ssh-keygen ignores this field and does not sign it, so anyone could fill it.
  if (!reader.string().empty()) reader.reject("its reserved field is not empty");
  const std::optional<Hash> hash = parse_hash(as_text(reader.string()));
  if (!hash || is_tree(*hash)) reader.reject("its hash is neither sha256 nor sha512");
  Reader blob(reader.string(), BlockType::kSignature);
  reader.finish();
  ByteView value;
  if (signer.key) {
    if (as_text(blob.string()) != signer.type) blob.reject("its type is not that of its key");
    value = blob.string();
    blob.finish();
  }
  return {std::move(signer), name_space, *hash, value};
}

std::string to_armor(ByteView body) { return to_pem(kSignatureTitle, body, kColumns); }

UnverifiedClaim parse_claim(ByteView body) {
  const Signature signature = Signature::parse(body, no_schemes);
  const KeyBlob& blob = signature.signer;
  if (!blob.key)
    return {body,
            std::nullopt,
            "the " + std::string(blob.type) + " key " + blob.fingerprint(),
            {},
            signature.hash};
  const Fingerprint& signer = blob.key->fingerprint();
  return {body, signer,         "key " + to_hex(signer) + " (" + blob.fingerprint() + ")",
          {},   signature.hash, signature.name_space};
}

std::optional<Statement> open_claim(const UnverifiedClaim& claim, const PublicKey& key, ByteView digest,
                                    unsigned threads) {
  const Signature signature = Signature::parse(claim.body, no_schemes);
  if (claim.signer != key.fingerprint() ||
      !key.verifier().verify(message_for(signature.name_space, signature.hash, digest), signature.value,
                             threads)) {
    return std::nullopt;
  }
  Statement statement;
  statement.hash = signature.hash;
  statement.context = signature.name_space;
  statement.digest = digest;
  return statement;
}

SecretBytes sign_statement(SignatureFormat format, const PublicKey& key, const Signer& signer,
                           const Statement& statement, unsigned threads) {
  const std::string type = key_type(key, format);
  const Bytes value = signer.sign(message_for(statement.context, statement.hash, statement.digest), threads);
  Writer body;
  body.raw(as_bytes(kMagic)).integer(kVersion).string(typed_blob(type, key.bytes()));
  body.raw(shared_fields(statement.context, statement.hash)).string(typed_blob(type, value));
  return copy_of<SecretBytes>(as_bytes(to_armor(body.written())));
}

}  // namespace pqsig::ssh
