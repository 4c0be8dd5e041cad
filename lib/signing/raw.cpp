#include "signing/raw.h"

#include "base/context.h"
#include "base/strings.h"
#include "format/bodies.h"
#include "format/text.h"
#include "io/staged_file.h"
#include "schemes/hybrid.h"
#include "schemes/openssl/pem.h"
#include "signing/content_hash.h"

namespace pqsig::raw {
namespace {

template <class Loaded>
Loaded load(const Scheme& scheme, const std::string& path, Loaded (*from_bytes)(ByteView),
            Loaded (*from_pem)(const SchemeInfo&, ByteView)) {
  const File file = File::open(path);
  const SecretBytes key = file.read_all(limits::kKeyFile);
  return naming(file.name(), [&] {
    SecretBytes storage;
    const std::string_view text = decode_text(key, storage);
    // Signing raw messages with such a key would let their author forge file signatures.
    if (contains(text, "-----BEGIN PQSIG ")) {
      throw Error(Errc::kMalformedKey, "this is an armored pqsig file, which 'raw' never reads",
                  "make a bare key with 'pqsig raw keygen'");
    }
    const bool takes_pem = scheme.status == Status::kStandard && !detail::hybrid::is_hybrid(scheme.name);
    return takes_pem && contains(text, "-----BEGIN ") ? from_pem(scheme, as_bytes(text)) : from_bytes(key);
  });
}

std::unique_ptr<const Signer> load_signer(const Scheme& scheme, const std::string& path) {
  return load(scheme, path, scheme.load_signer, detail::openssl::load_pem_signer);
}

SecretBytes read_message(const std::string& path) {
  const File file = File::open(path);
  const FileStatus before = file.status();
  SecretBytes message = file.read_all(limits::kRawMessage);
  require_unchanged(file, before);
  return message;
}

}  // namespace

void generate(const Scheme& scheme, const std::string& base, bool force) {
  const FilePair files(base, ".sk", ".pk", force);
  const KeyPair keys = scheme.generate();
  files.write(keys.secret_key, keys.public_key);
}

Bytes public_key(const Scheme& scheme, const std::string& key_path) {
  return load_signer(scheme, key_path)->public_key();
}

Bytes sign(const Scheme& scheme, const std::string& key_path, const std::string& message_path,
           const std::optional<Bytes>& random, unsigned threads) {
  const auto signer = load_signer(scheme, key_path);
  const auto verifier = scheme.load_verifier(signer->public_key());
  const SecretBytes message = read_message(message_path);
  Bytes signature =
      random ? signer->sign_with_random(message, *random, threads) : signer->sign(message, threads);
  require_own_signature_valid(verifier->verify(message, signature, threads));
  return signature;
}

bool verify(const Scheme& scheme, const std::string& key_path, const std::string& signature_path,
            const std::string& message_path, unsigned threads) {
  const auto verifier = load(scheme, key_path, scheme.load_verifier, detail::openssl::load_pem_verifier);
  const SecretBytes message = read_message(message_path);
  // One byte more, so that a longer file fails.
  const SecretBytes signature = File::open(signature_path).read_start(scheme.max_signature_bytes + 1);
  return verifier->verify(message, signature, threads);
}

}  // namespace pqsig::raw
