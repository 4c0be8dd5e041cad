#include "support/envelopes.h"

#include <sstream>

#include "base/buffer.h"
#include "c/verifier.h"
#include "containers/container.h"
#include "containers/pqsig/signature.h"

namespace pqsig::test {

SecretKey new_key(const char* scheme) { return SecretKey::generate(scheme_named(scheme)); }

SecretKey key_from_secret(const char* scheme, ByteView secret) {
  return SecretKey::from_bytes(scheme_named(scheme), secret);
}

TrustedKeys trusting(const std::vector<SecretKey>& keys) {
  TrustedKeys trusted;
  for (const SecretKey& key : keys) trusted.add({key.public_key()});
  return trusted;
}

Bytes hex(std::string digits) { return from_hex(replaced(std::move(digits), " ", "")).value(); }

std::string armored(BlockType type, ByteView body) { return std::string(as_text(to_armor(type, body))); }

Bytes first_body(std::string_view text) {
  return copy_of(ArmoredFile(as_bytes(text), std::nullopt).blocks().at(0).body);
}

std::vector<Bytes> ssh_bodies(ByteView file) {
  const ArmoredFile armor = container_for(SignatureFormat::kSsh).read(file);
  std::vector<Bytes> bodies;
  for (const ArmorBlock& block : armor.require(BlockType::kSignature)) bodies.push_back(copy_of(block.body));
  return bodies;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : ascii) wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

std::string sign_text(const SecretKey& key, const std::string& content, const SignOptions& options) {
  std::istringstream input(content);
  SignOptions nameless = options;
  nameless.any_name = !options.name;
  return sign_stream(key, input, nameless);
}

std::string sign_statement(const SecretKey& key, ByteView statement) {
  return armored(BlockType::kSignature,
                 own::sign_body(key.public_key(), key.signer(), copy_of(statement), 1));
}

std::string verdict(const TrustedKeys& keys, const std::string& content, std::string_view signature,
                    const VerifyOptions& options) {
  Verification verification(keys, as_bytes(signature), /*name=*/"", current_time(), options);
  verification.update(as_bytes(content));
  const Reason reason = verification.finish().reason;
#ifdef PQSIG_HAS_C_LIBRARY
  check_same_through_c(reason, keys, content, signature, options);
#endif
  return std::string(to_string(reason));
}

}  // namespace pqsig::test
