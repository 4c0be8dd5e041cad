#include "format/bodies.h"

#include "base/random.h"
#include "format/sealing.h"
#include "format/text.h"
#include "format/wire.h"
#include "registry/names.h"

namespace pqsig {
namespace {

constexpr std::string_view kMagic = "pqsig";
constexpr uint8_t kVersion = 1;
constexpr uint8_t kPlain = 0;
constexpr uint8_t kEncrypted = 1;

uint8_t letter_for(Label label) {
  return label == Label::kPublicKey ? 'P' : label == Label::kSecretKey ? 'K' : 'S';
}

template <class Buffer = Bytes>
Writer<Buffer> start_body(Label label, std::string_view scheme) {
  Writer<Buffer> writer;
  writer.raw(as_bytes(kMagic)).integer(letter_for(label)).integer(kVersion);
  writer.string(scheme, limits::kSchemeName);
  return writer;
}

// Returns the scheme's name.
std::string_view read_head(Reader& reader, Label label) {
  if (as_text(reader.raw(kMagic.size())) != kMagic) reader.reject("it does not start with 'pqsig'");
  if (reader.integer<uint8_t>() != letter_for(label)) reader.reject("its body does not match its label");
  const auto version = reader.integer<uint8_t>();
  if (version > kVersion) {
    throw Error(malformed(label, {}).code(),
                "the " + noun_for(label) + " was written by a newer pqsig (format version " +
                    std::to_string(version) + ")",
                "upgrade pqsig");
  }
  if (version != kVersion) reader.reject("its format version is 0");
  const std::string_view scheme = reader.string(limits::kSchemeName);
  if (!is_scheme_name(scheme)) reader.reject("its scheme name is not lower-case ASCII");
  return scheme;
}

Fingerprint fingerprint_from(ByteView bytes) {
  Fingerprint fingerprint{};
  std::copy_n(bytes.begin(), fingerprint.size(), fingerprint.begin());
  return fingerprint;
}

}  // namespace

PublicKeyBody PublicKeyBody::parse(ByteView body) {
  Reader reader(body, Label::kPublicKey);
  const PublicKeyBody parsed{read_head(reader, Label::kPublicKey), reader.string()};
  reader.finish();
  return parsed;
}

Bytes PublicKeyBody::encode() const { return start_body(Label::kPublicKey, scheme).string(key).take(); }

SecretKeyBody SecretKeyBody::parse(ByteView body) {
  Reader reader(body, Label::kSecretKey);
  SecretKeyBody parsed{};
  parsed.scheme = read_head(reader, Label::kSecretKey);
  parsed.fingerprint = fingerprint_from(reader.raw(sizeof(Fingerprint)));
  const auto protection = reader.integer<uint8_t>();
  if (protection == kEncrypted) {
    parsed.encryption = Encryption{reader.integer<uint8_t>(), reader.raw(sealing::kSaltBytes),
                                   reader.raw(sealing::kNonceBytes), reader.consumed()};
    if (parsed.encryption->log_n < sealing::kMinLogN || parsed.encryption->log_n > sealing::kMaxLogN) {
      reader.reject("its scrypt cost logN is outside the limit of 10 to 20");
    }
  } else if (protection != kPlain) {
    reader.reject("its kind of encryption is unknown");
  }
  parsed.payload = reader.string();
  reader.finish();
  if (parsed.encryption && parsed.payload.size() < sealing::kTagBytes) reader.reject("it ends too early");
  return parsed;
}

SecretBytes SecretKeyBody::secret(const PassphraseSource& passphrase) const {
  if (!encryption) return copy_of<SecretBytes>(payload);
  if (!passphrase) throw Error(Errc::kPassphrase, "the key is encrypted, and no passphrase was given");
  const SecretBytes given = passphrase();
  const ByteView trimmed = trimmed_passphrase(given);
  // The first release sealed keys with the untrimmed bytes, and a program may seal with any.
  for (const ByteView& attempt : {trimmed, ByteView(given)}) {
    const sealing::Cipher cipher(attempt, encryption->salt, encryption->log_n, encryption->nonce);
    if (std::optional<SecretBytes> opened = cipher.open(payload, encryption->associated_data))
      return std::move(*opened);
    if (trimmed.size() == given.size()) break;
  }
  throw Error(Errc::kPassphrase, "wrong passphrase, or a damaged key", Remedy::kRetypePassphrase);
}

SecretBytes SecretKeyBody::encode(std::string_view scheme, const Fingerprint& fingerprint, ByteView secret,
                                  ByteView passphrase) {
  auto writer = start_body<SecretBytes>(Label::kSecretKey, scheme);
  writer.raw(fingerprint);
  if (passphrase.empty()) return writer.integer(kPlain).string(secret).take();

  const SecretBytes fresh = random_secret(sealing::kSaltBytes + sealing::kNonceBytes);
  ct::declassify(fresh, "the salt and nonce are stored in clear");
  writer.integer(kEncrypted).integer(sealing::kWrittenLogN).raw(fresh);
  const sealing::Cipher cipher(passphrase, ByteView(fresh).first(sealing::kSaltBytes), sealing::kWrittenLogN,
                               ByteView(fresh).last(sealing::kNonceBytes));
  const Bytes sealed = cipher.seal(secret, writer.written());
  return writer.string(sealed).take();
}

Block secret_key_block(const ArmoredFile& file) {
  const std::vector<Block> blocks = file.require(Label::kSecretKey);
  if (blocks.size() == 1) return blocks[0];
  throw Error(Errc::kMalformedKey, "it holds more than one secret key", "keep each key in a file of its own");
}

SignatureBody SignatureBody::parse(ByteView body) {
  Reader reader(body, Label::kSignature);
  SignatureBody parsed{};
  parsed.scheme = read_head(reader, Label::kSignature);
  parsed.fingerprint = fingerprint_from(reader.raw(sizeof(Fingerprint)));
  parsed.statement = reader.string();
  parsed.covered = reader.consumed();
  parsed.signature = reader.string();
  reader.finish();
  return parsed;
}

Bytes SignatureBody::encode_covered(std::string_view scheme, const Fingerprint& fingerprint,
                                    ByteView statement) {
  return start_body(Label::kSignature, scheme).raw(fingerprint).string(statement).take();
}

Bytes SignatureBody::encode(ByteView covered, ByteView signature) {
  return Writer().raw(covered).string(signature).take();
}

std::optional<Fingerprint> parse_fingerprint(std::string_view hex) {
  if (hex.size() != 2 * sizeof(Fingerprint)) return std::nullopt;
  const std::optional<Bytes> bytes = from_hex(hex);
  if (!bytes) return std::nullopt;
  return fingerprint_from(*bytes);
}

}  // namespace pqsig
