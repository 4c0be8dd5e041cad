// Keys from and for other tools.
#include "base/buffer.h"
#include "base/limits.h"
#include "base/strings.h"
#include "encoding/armor.h"
#include "encoding/base64.h"
#include "encoding/key_scan.h"
#include "encoding/text.h"
#include "keys/openssh/lines.h"
#include "keys/openssh/private_key.h"
#include "pqsig/foreign_keys.h"
#include "schemes/standard/der.h"

namespace pqsig {
namespace {

constexpr std::string_view kBegin = "-----BEGIN ";

ImportedKey with_secret(const SecretKey& key) { return {{key.public_key()}, key}; }

ImportedKey from_der(ByteView der) {
  limits::kDerKey.check(der.size());
  const detail::standard::DecodedKey decoded = detail::standard::decode_der(der);
  const PublicKey stored(decoded.scheme, decoded.public_keys.at(0));
  if (decoded.seed.empty()) return {{stored}, std::nullopt};
  const SecretKey key = SecretKey::from_bytes(stored.known_scheme(), decoded.seed);
  for (const Bytes& copy : decoded.public_keys) {
    if (!same_bytes(copy, key.public_key().bytes())) throw ssh::mismatched_halves();
  }
  return with_secret(key);
}

[[noreturn]] void reject_file(std::string_view text) {
  const std::string_view own = contains(text, "-----BEGIN PQSIG ") ? "a file that is already pqsig's" : "";
  throw Error(Errc::kMalformedKey,
              "expected a key of OpenSSH or OpenSSL, but found " +
                  std::string(own.empty() ? "another kind of PEM block" : own),
              own.empty() ? "it takes the blocks OPENSSH PRIVATE KEY, PRIVATE KEY and PUBLIC KEY"
                          : "use it as it is");
}

ImportedKey from_pem(std::string_view text) {
  if (text.find(kBegin) != text.rfind(kBegin))
    throw Error(Errc::kMalformedKey, "it has more than one BEGIN line", "give each key a file of its own");
  if (contains(text, "-----BEGIN ENCRYPTED PRIVATE KEY-----")) {
    throw Error(Errc::kPassphrase, "the key is encrypted, and pqsig cannot open such a key",
                "import what 'openssl pkey -in FILE' prints, through a pipe");
  }
  if (const ArmoredFile file(as_bytes(text), BlockType::kSecretKey, ssh::kPrivateKeyTitle);
      !file.blocks().empty())
    return with_secret(ssh::PrivateKeyFile::parse(file.blocks()[0].body).open());
  for (const auto& [type, title] :
       {std::pair{BlockType::kSecretKey, "PRIVATE KEY"}, std::pair{BlockType::kPublicKey, "PUBLIC KEY"}}) {
    if (const ArmoredFile file(as_bytes(text), type, title); !file.blocks().empty())
      return from_der(file.blocks()[0].body);
  }
  reject_file(text);
}

ImportedKey decode(ByteView file) {
  if (is_der(file)) return from_der(file);
  SecretBytes storage;
  const std::string_view text = read_key_text(file, storage, Errc::kMalformedKey);
  if (contains(text, kBegin)) return from_pem(text);
  if (ssh::starts_with_public_line(file)) return {ssh::read_public_lines(file), std::nullopt};
  const std::optional<SecretBytes> decoded = decode_base64(text);
  if (decoded && is_der(*decoded)) {
    throw Error(Errc::kMalformedKey, "it is DER in bare base64, without BEGIN and END lines",
                "import what 'base64 -d FILE' prints, through a pipe");
  }
  const std::string found = decoded && !decoded->empty() ? "bare base64, without a BEGIN line or a key type"
                                                         : "neither a BEGIN line nor a key type at its start";
  throw Error(
      Errc::kMalformedKey, "expected a key of OpenSSH or OpenSSL, but found " + found,
      "it takes a key in PEM or DER, or lines of 'TYPE BASE64 [COMMENT]' without principals or options");
}

}  // namespace

ImportedKey import_key(ByteView file) {
  limits::kKeyFile.check(file.size());
  ImportedKey imported = decode(file);
  for (const PublicKey& key : imported.public_keys) key.check();
  return imported;
}

std::string pem_public_key(const PublicKey& key) {
  return to_pem("PUBLIC KEY", detail::standard::encode_public_der(key.known_scheme(), key.bytes()),
                base64::kLineDigits);
}

}  // namespace pqsig
