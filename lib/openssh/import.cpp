// Keys from and for other tools.
#include <set>

#include "base/strings.h"
#include "format/base64.h"
#include "format/foreign.h"
#include "format/limits.h"
#include "format/pem.h"
#include "format/text.h"
#include "openssh/lines.h"
#include "openssh/private_key.h"
#include "pqsig/foreign_keys.h"
#include "schemes/standard/der.h"

namespace pqsig {
namespace {

constexpr std::string_view kBegin = "-----BEGIN ";

ImportedKey with_secret(const SecretKey& key) { return {{key.public_key()}, key}; }

ImportedKey from_der(ByteView der) {
  limits::kDerKey.check(der.size());
  const detail::standard::DecodedKey decoded = detail::standard::decode_der(der);
  const PublicKey stored(decoded.scheme, decoded.public_key);
  if (decoded.seed.empty()) return {{stored}, std::nullopt};
  const SecretKey key = SecretKey::from_bytes(stored.known_scheme(), decoded.seed);
  if (key.public_key().fingerprint() != stored.fingerprint()) throw ssh::mismatched_halves();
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
  for (const SecretBytes& body : pem::read(text, ssh::kPrivateKeyTitle, Label::kSecretKey).bodies)
    return with_secret(ssh::PrivateKeyFile::parse(body).open());
  for (const SecretBytes& body : pem::read(text, "PRIVATE KEY", Label::kSecretKey).bodies)
    return from_der(body);
  for (const SecretBytes& body : pem::read(text, "PUBLIC KEY", Label::kPublicKey).bodies)
    return from_der(body);
  reject_file(text);
}

// A line with principals or options is refused, because its restrictions would be lost.
ImportedKey from_lines(ByteView file) {
  ImportedKey imported;
  std::set<Fingerprint> seen;
  ssh::for_each_line(file, [&](std::string_view text, size_t number) {
    const ssh::PublicLine line = ssh::PublicLine::require(text, number);
    const std::optional<PublicKey>& key = line.blob().key;
    if (!key)
      with_source("line " + std::to_string(number), [&] { throw ssh::unsupported_type(line.blob().type); });
    if (!key || !seen.insert(key->fingerprint()).second) return;
    limits::kPublicKeyBlocks.check(seen.size());
    imported.public_keys.push_back(*key);
  });
  if (imported.public_keys.empty()) throw Error(Errc::kMalformedKey, "it holds no key", "check the path");
  return imported;
}

ImportedKey decode(ByteView file) {
  if (is_der(file)) return from_der(file);
  SecretBytes storage;
  const std::string_view text = decode_text(file, storage);
  return contains(text, kBegin) ? from_pem(text) : from_lines(file);
}

}  // namespace

ImportedKey import_key(ByteView file) try {
  limits::kKeyFile.check(file.size());
  ImportedKey imported = decode(file);
  for (const PublicKey& key : imported.public_keys) key.check();
  return imported;
} catch (const Error& error) {
  if (error.code() == Errc::kMalformedList) {
    throw Error(Errc::kMalformedKey, error.what(),
                "it takes a key in PEM or DER, or lines of 'TYPE BASE64 [COMMENT]'");
  }
  if (error.advice().remedy != Remedy::kUseWholeSecretKey) throw;
  throw Error(error.code(), error.what(), "use the whole file as it was written, or its backup");
}

std::string pem_public_key(const PublicKey& key) {
  return pem::write("PUBLIC KEY", detail::standard::encode_public_der(key.known_scheme(), key.bytes()),
                    base64::kLineDigits);
}

}  // namespace pqsig
