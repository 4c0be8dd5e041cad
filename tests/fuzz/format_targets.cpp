// Whatever a parser accepts must encode back to the same bytes: one encoding for each value.
#include <sstream>

#include "base/buffer.h"
#include "base/utf8.h"
#include "containers/pqsig/signature.h"
#include "content/statement.h"
#include "encoding/foreign.h"
#include "encoding/key_scan.h"
#include "encoding/wire.h"
#include "fuzz/fuzz.h"
#include "keys/bodies.h"
#include "keys/revocation.h"
#include "pqsig/pqsig.h"

namespace pqsig::fuzz {
namespace {

// Ed25519, because it is quick and signs deterministically.
Bytes secret_key_body() {
  const Bytes seed(32, 7);
  const PublicKey key("ed25519", Ed25519::load_signer(seed)->public_key());
  return copy_of(SecretKeyBody::encode("ed25519", key.fingerprint(), seed, {}));
}

Bytes body_of(ByteView text) { return copy_of(ArmoredFile(text, std::nullopt).blocks().at(0).body); }

const Bytes& signature_body() {
  static const Bytes body = [] {
    std::istringstream content("content");
    SignOptions options;
    options.created = 1;
    options.any_name = true;
    options.comment = "h\u00e9llo";
    return body_of(as_bytes(sign_stream(fixed_key(), content, options)));
  }();
  return body;
}

Bytes as_utf16(std::string_view text) {
  Bytes bytes{0xff, 0xfe};
  for (const char letter : text) bytes.insert(bytes.end(), {static_cast<uint8_t>(letter), 0});
  return bytes;
}

void fuzz_armor(ByteView input) {
  scan_for_keys(input);
  require(is_plain_text(escape_for_terminal(as_text(input))));
  accepted([&] {
    const ArmoredFile file(input, std::nullopt);
    file.has_other_text();
    for (const ArmorBlock& block : file.blocks()) {
      require(same_bytes(body_of(to_armor(block.type, block.body)), block.body));
    }
    file.require(BlockType::kPublicKey);
  });
}

void fuzz_public_key(ByteView input) {
  accepted([&] {
    require(same_bytes(PublicKeyBody::parse(input).encode(), input));
    TrustedKeys().add(PublicKey::parse(to_armor(BlockType::kPublicKey, input)));
  });
}

void fuzz_secret_key(ByteView input) {
  accepted([&] {
    const SecretKeyBody body = SecretKeyBody::parse(input);
    if (body.encryption && body.encryption->log_n > 10) return;  // Seconds of scrypt, and no new code.
    const auto passphrase = [] { return SecretBytes{'x'}; };
    const SecretKey key = SecretKey::parse(to_armor(BlockType::kSecretKey, input), passphrase);
    require(!body.encryption && same_bytes(body_of(key.armor()), input));
  });
}

std::vector<Bytes> secret_key_seeds() {
  const Bytes plain = secret_key_body();
  Writer encrypted;
  encrypted.raw(ByteView(plain).first(plain.size() - 37)).raw(Bytes{1, 10}).raw(Bytes(28)).string(Bytes(48));
  return {plain, encrypted.take()};
}

void fuzz_signature(ByteView input) {
  TrustedKeys keys;
  keys.add({fixed_key().public_key()});
  std::istringstream content("content");
  const VerifyResult result = verify_stream(keys, content, to_armor(BlockType::kSignature, input));
  require(result.reason != Reason::kUnreadable && result.ok() == same_bytes(input, signature_body()));
}

void fuzz_statement(ByteView input) {
  accepted([&] { require(same_bytes(Statement::parse(input).encode(), input)); });
}

std::vector<Bytes> statement_seeds() {
  const Bytes digest(32, 1);
  Statement tree;
  tree.directory = true;
  tree.entries = {{"a/b", EntryType::kFile, digest}, {"c", EntryType::kLink, as_bytes("a")}};
  return {copy_of(own::SignatureBody::parse(signature_body()).statement), tree.encode()};
}

void fuzz_revocation_list(ByteView input) {
  accepted([&] { require(parse_revocation_list(input).size() <= input.size() / 64); });
}

void fuzz_policy(ByteView input) {
  std::optional<TrustPolicy> policy;
  if (!accepted([&] { policy = TrustPolicy::parse(input); })) return;
  const std::string text = policy->encode();
  require(TrustPolicy::parse(as_bytes(text)).fingerprint() == policy->fingerprint());
  require(!accepted([&] { PublicKey::parse(as_bytes(text)); }));
  accepted([&] { policy->trusted_keys(); });
}

std::string policy_seed() {
  TrustPolicy policy = TrustPolicy::create("acme/app", {{"alice", {fixed_key().public_key()}}});
  policy.retire({fixed_key().public_key().fingerprint()}, /*time=*/1, /*now=*/0);
  policy.revoked = {{Fingerprint{}, "why"}};
  return policy.encode();
}

// A list that is accepted must make a statement that a verifier accepts too.
void fuzz_checksums(ByteView input) {
  std::optional<ChecksumList> list;
  if (!accepted([&] { list = ChecksumList::parse(input); })) return;
  Statement tree;
  tree.directory = true;
  tree.hash = list->hash;
  for (const Checksum& file : list->files) tree.entries.push_back({file.path, EntryType::kFile, file.digest});
  const Bytes encoded = tree.encode();
  require(Statement::parse(encoded).entries.size() == list->files.size());
}

std::vector<Bytes> text_seeds(const std::string& text) { return {copy_of(as_bytes(text)), as_utf16(text)}; }

}  // namespace

const SecretKey& fixed_key() {
  static const SecretKey key = SecretKey::parse(to_armor(BlockType::kSecretKey, secret_key_body()));
  return key;
}

void add_format_targets(Targets& targets) {
  const auto key_text = [] { return fixed_key().public_key().armor(); };
  targets["armor"] = {fuzz_armor, [=] { return text_seeds("# a\\n" + key_text() + key_text()); }};
  targets["public-key"] = {fuzz_public_key,
                           [=] { return std::vector<Bytes>{body_of(as_bytes(key_text()))}; }};
  targets["secret-key"] = {fuzz_secret_key, secret_key_seeds};
  targets["signature"] = {fuzz_signature, [] { return std::vector<Bytes>{signature_body()}; }};
  targets["statement"] = {fuzz_statement, statement_seeds};
  targets["policy"] = {fuzz_policy, [] { return text_seeds(policy_seed()); }};
  targets["checksums"] = {fuzz_checksums, [] {
                            const std::string digest(64, 'a');
                            return text_seeds(digest + " *./a/b\r\n\\SHA256 (c\\n) = " + digest + "\n");
                          }};
  targets["revocation-list"] = {fuzz_revocation_list,
                                [] { return text_seeds("# old\r\n" + std::string(64, 'a') + " # why\n"); }};
}

}  // namespace pqsig::fuzz
