#include "pqsig/keys.h"

#include <mutex>

#include "base/buffer.h"
#include "format/bodies.h"
#include "math/digest.h"
#include "pqsig/registry.h"
#include "registry/names.h"
#include "schemes/key_checks.h"

namespace pqsig {

struct PublicKey::State {
  std::string scheme_name;
  const Scheme* scheme = nullptr;
  std::optional<Scheme> unregistered;
  Bytes key;
  Fingerprint fingerprint{};
  std::mutex loading;
  std::unique_ptr<const Verifier> verifier;
};

PublicKey::PublicKey(std::string_view scheme_name, ByteView key) : state_(std::make_shared<State>()) {
  state_->scheme = find_scheme(scheme_name);
  if (state_->scheme != nullptr) {
    require_public_key_length(*state_->scheme, key);
    scheme_name = state_->scheme->name;
  }
  state_->scheme_name = scheme_name;
  state_->key = copy_of(key);
  state_->fingerprint = sha256(PublicKeyBody{scheme_name, key}.encode());
}

PublicKey::PublicKey(const Scheme& scheme, ByteView key) : PublicKey(scheme.name, key) {
  if (state_->scheme != nullptr) return;
  require_public_key_length(scheme, key);
  state_->scheme = &state_->unregistered.emplace(scheme);
}

std::vector<PublicKey> PublicKey::parse(ByteView text) {
  const ArmoredFile file(text, Label::kPublicKey);
  std::vector<PublicKey> keys;
  for (const Block& block : file.require(Label::kPublicKey)) {
    const PublicKeyBody body = PublicKeyBody::parse(block.body);
    keys.emplace_back(body.scheme, body.key);
  }
  return keys;
}

const std::string& PublicKey::scheme_name() const { return state_->scheme_name; }
const Scheme* PublicKey::scheme() const { return state_->scheme; }
ByteView PublicKey::bytes() const { return state_->key; }
const Fingerprint& PublicKey::fingerprint() const { return state_->fingerprint; }

// Not looked up again: a scheme that was registered since would escape the checks on scheme().
const Scheme& PublicKey::known_scheme() const {
  if (scheme() == nullptr) throw missing_scheme(scheme_name());
  return *scheme();
}

std::string PublicKey::armor() const {
  return std::string(as_text(to_armor(Label::kPublicKey, PublicKeyBody{scheme_name(), bytes()}.encode())));
}

const Verifier& PublicKey::verifier() const {
  const std::lock_guard<std::mutex> lock(state_->loading);
  if (!state_->verifier) state_->verifier = known_scheme().load_verifier(bytes());
  return *state_->verifier;
}

void PublicKey::check() const {
  if (scheme() != nullptr && scheme()->available()) scheme()->load_verifier(bytes());
}

struct SecretKey::State {
  State(const Scheme& key_scheme, SecretBytes key_secret)
      : scheme(key_scheme),
        secret(std::move(key_secret)),
        signer(scheme.load_signer(secret)),
        public_key(scheme, signer->public_key()) {}

  Scheme scheme;
  SecretBytes secret;
  std::unique_ptr<const Signer> signer;
  PublicKey public_key;
};

SecretKey::SecretKey(const Scheme& scheme, SecretBytes secret)
    : state_(std::make_shared<const State>(scheme, std::move(secret))) {}

SecretKey SecretKey::generate(const Scheme& scheme) { return {scheme, scheme.generate().secret_key}; }

SecretKey SecretKey::from_bytes(const Scheme& scheme, ByteView secret) {
  return {scheme, copy_of<SecretBytes>(secret)};
}

SecretKey SecretKey::parse(ByteView text, const PassphraseSource& passphrase) {
  const ArmoredFile file(text, Label::kSecretKey);
  const SecretKeyBody body = SecretKeyBody::parse(secret_key_block(file).body);
  const Scheme& scheme = scheme_in_file(body.scheme);
  SecretKey key(scheme, body.secret(passphrase));
  if (key.public_key().fingerprint() != body.fingerprint) {
    throw malformed(Label::kSecretKey, "the secret key is damaged: it does not match its own fingerprint");
  }
  return key;
}

const Scheme& SecretKey::scheme() const { return state_->scheme; }
const PublicKey& SecretKey::public_key() const { return state_->public_key; }
const Signer& SecretKey::signer() const { return *state_->signer; }
ByteView SecretKey::bytes() const { return state_->secret; }

SecretBytes SecretKey::armor(ByteView passphrase) const {
  return to_armor(Label::kSecretKey,
                  SecretKeyBody::encode(public_key().scheme_name(), public_key().fingerprint(),
                                        state_->secret, passphrase));
}

}  // namespace pqsig
