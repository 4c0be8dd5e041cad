#include "pqsig/key_files.h"

#include "base/buffer.h"
#include "base/ct.h"
#include "base/hints.h"
#include "encoding/key_scan.h"
#include "files/configuration.h"
#include "files/key_pair.h"
#include "keys/bodies.h"
#include "keys/revocation.h"
#include "os/lock.h"
#include "os/paths.h"

namespace pqsig {
namespace {

// The file's text with its secret key replaced, so that notes and a public key beside it survive.
SecretBytes with_key_replaced(ByteView old_text, ByteView new_key) {
  const ArmoredFile file(old_text, BlockType::kSecretKey);
  const ArmorBlock block = secret_key_block(file);
  SecretBytes text = copy_of<SecretBytes>(as_bytes(file.text().substr(0, block.start)));
  const std::string_view after = file.text().substr(block.end);
  append(text, after.empty() ? new_key : new_key.first(new_key.size() - 1));  // Its LF, or the old one.
  append(text, as_bytes(after));
  return text;
}

// No reader takes a longer passphrase, so the key would be lost.
SecretBytes sealed(const SecretKey& key, ByteView passphrase) {
  limits::kPassphrase.check(passphrase.size());
  return key.armor(passphrase);
}

template <class Parse>
std::vector<PublicKey> read_sound_keys(const std::string& path, const Parse& parse) {
  const File file = File::open(path);
  const SecretBytes text = file.read_all(limits::kKeyFile);
  return with_source(file.name(), [&] {
    if (scan_for_keys(text).secret_block)
      throw Error(Errc::kMalformedKey, "holds a secret key, where a public one is needed",
                  hint::kDerivePublicKey);
    std::vector<PublicKey> keys = parse(text);
    for (const PublicKey& key : keys) key.check();
    return keys;
  });
}

KeyPairFiles key_pair(const std::string& base, const KeyFileOptions& options) {
  return {base, ".key", ".pub", options.force ? IfExists::kReplace : IfExists::kRefuse};
}

}  // namespace

std::vector<PublicKey> read_public_keys(const std::string& path) {
  const File file = File::open(path);
  const SecretBytes text = file.read_all(limits::kKeyFile);
  return with_source(file.name(), [&] { return PublicKey::parse(text); });
}

std::vector<PublicKey> read_keys_to_trust(const std::string& path) {
  return read_sound_keys(path, [](ByteView text) { return PublicKey::parse(text); });
}

std::vector<PublicKey> read_keys_to_revoke(const std::string& path) {
  return read_sound_keys(path, parse_keys_to_revoke);
}

SecretKey read_secret_key(const std::string& path, const PassphraseSource& passphrase) {
  const File file = File::open(path);
  const SecretBytes text = file.read_all(limits::kKeyFile);
  return with_source(file.name(), [&] { return SecretKey::parse(text, passphrase); });
}

SecretBytes read_key_file(const std::string& path) { return File::open(path).read_all(limits::kKeyFile); }

void check_key_file_names(const std::string& base, const KeyFileOptions& options) { key_pair(base, options); }

void write_key_files(const SecretKey& key, const std::string& base, const KeyFileOptions& options) {
  key_pair(base, options).write(sealed(key, options.passphrase), as_bytes(key.public_key().armor()));
}

PublicKey change_passphrase(const std::string& path, const PassphraseSource& old_passphrase,
                            const PassphraseSource& new_passphrase) {
  const SecretBytes old_text = File::open_regular(path).read_all(limits::kKeyFile);
  const SecretKey key = with_source(path, [&] { return SecretKey::parse(old_text, old_passphrase); });
  reseal_key_file(path, old_text, key, new_passphrase ? new_passphrase() : SecretBytes{});
  return key.public_key();
}

void reseal_key_file(const std::string& path, ByteView old_text, const SecretKey& key,
                     ByteView new_passphrase) {
  require_not_in_trust_store(path, OwnKey::kReplaceable);
  const std::string target = resolve_output(path);
  const SecretBytes new_text = with_key_replaced(old_text, sealed(key, new_passphrase));
  with_source(path, [&] { limits::kKeyFile.check(new_text.size()); });

  // The lock is taken after the prompts, so the file is read again under it.
  const File lock = lock_folder(folder_of(target));
  if (!ct::equal(File::open_regular(target).read_all(limits::kKeyFile), old_text)) {
    throw Error(Errc::kConflict, path + ": another program changed it meanwhile, so it was left alone",
                "try again");
  }
  write_file(target, new_text, Access::kOwnerOnly, IfExists::kReplace);
}

}  // namespace pqsig
