#include "pqsig/raw.h"

#include "base/hints.h"
#include "base/strings.h"
#include "containers/container.h"
#include "encoding/foreign.h"
#include "encoding/text.h"
#include "files/key_pair.h"
#include "files/reading.h"
#include "os/process.h"
#include "schemes/standard/pem.h"

namespace pqsig::raw {
namespace {

template <class Loaded>
Loaded load(const Scheme& scheme, const std::string& path, size_t bare_size, Loaded (*from_bytes)(ByteView),
            Loaded (*from_pem)(const SchemeInfo&, ByteView)) {
  const File file = File::open(path);
  const SecretBytes key = file.read_all(limits::kKeyFile);
  return with_source(file.name(), [&] {
    SecretBytes storage;
    const std::string_view text = decode_text(key, storage);
    // Signing raw messages with such a key would let their author forge file signatures.
    if (contains(text, "-----BEGIN PQSIG ")) {
      throw Error(Errc::kMalformedKey, "this is an armored pqsig file, which a bare scheme never reads",
                  hint::kMakeBareKey);
    }
    const bool is_pem = contains(text, "-----BEGIN ");
    if (is_pem && scheme.takes_pem)
      return from_pem(scheme, as_bytes(read_key_text(key, storage, Errc::kMalformedKey)));
    if (is_pem)
      throw Error(Errc::kMalformedKey,
                  "this is a PEM file, but " + std::string(scheme.name) + " has no PEM form",
                  hint::kMakeBareKey);
    // A bare key of the right length may start with any bytes.
    const std::optional<Foreign> found = key.size() == bare_size ? std::nullopt : identify_binary(key);
    if (found)
      throw Error(Errc::kMalformedKey, "expected a bare key, but found " + found->what,
                  found->hint.value_or(""));
    return from_bytes(key);
  });
}

std::unique_ptr<const Signer> load_signer(const Scheme& scheme, const std::string& path) {
  return load(scheme, path, scheme.secret_key_bytes, scheme.load_signer, detail::standard::load_pem_signer);
}

SecretBytes read_message(const std::string& path) {
  const File file = File::open(path);
  const FileStatus before = file.status();
  SecretBytes message = file.read_all(limits::kRawMessage);
  require_unchanged(file, before);
  return message;
}

}  // namespace

void generate(const Scheme& scheme, const std::string& base, const Options& options) {
  const KeyPairFiles files(base, ".sk", ".pk", options.force ? IfExists::kReplace : IfExists::kRefuse);
  const KeyPair keys = scheme.generate();
  files.write(keys.secret_key, keys.public_key);
}

Bytes public_key(const Scheme& scheme, const std::string& key_path) {
  return load_signer(scheme, key_path)->public_key();
}

Bytes sign(const Scheme& scheme, const std::string& key_path, const std::string& message_path,
           const Options& options) {
  if (options.random && scheme.random_is_secret && !options.allow_insecure) {
    throw Error(
        Errc::kInsecureScheme,
        "with " + std::string(scheme.name) + ", random bytes that are known or repeated give the key away",
        "leave out --random, or pass --allow-insecure for a test key");
  }
  const unsigned threads = thread_count(options.threads);
  const auto signer = load_signer(scheme, key_path);
  const auto verifier = scheme.load_verifier(signer->public_key());
  const SecretBytes message = read_message(message_path);
  Bytes signature = options.random ? signer->sign_with_random(message, *options.random, threads)
                                   : signer->sign(message, threads);
  require_own_signature_valid(verifier->verify(message, signature, threads));
  return signature;
}

bool verify(const Scheme& scheme, const std::string& key_path, const std::string& signature_path,
            const std::string& message_path, const Options& options) {
  const auto verifier = load(scheme, key_path, scheme.public_key_bytes, scheme.load_verifier,
                             detail::standard::load_pem_verifier);
  const SecretBytes message = read_message(message_path);
  // One byte more, so that a longer file fails.
  const SecretBytes signature = File::open(signature_path).read_start(scheme.max_signature_bytes + 1);
  return verifier->verify(message, signature, thread_count(options.threads));
}

}  // namespace pqsig::raw
