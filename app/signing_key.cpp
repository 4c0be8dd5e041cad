#include "signing_key.h"

#include "key_options.h"
#include "key_sources.h"
#include "pqsig/foreign_keys.h"
#include "pqsig/key_files.h"

namespace pqsig::app {
namespace {

PublicKey key_held_elsewhere(const KeyArguments& key) {
  const std::string path =
      key.path.empty() ? config_folder("name the public key with -k") + "/default.pub" : key.path;
  try {
    return one_public_key({path == "-" ? "stdin" : path, read_key_file(path)}, key);
  } catch (const Error& error) {
    if (!key.path.empty() && error.advice().remedy != Remedy::kDerivePublicKey) throw;
    throw Error(error.code(), error.what(), "with --agent or --signer, -k names the public key");
  }
}

}  // namespace

SigningKey::SigningKey(const SecretKey& key)
    : public_key(key.public_key()), signer(std::make_shared<SecretKey>(key), &key.signer()) {}

SshAgent find_agent() {
  const std::string_view socket_path = variable_or_empty("SSH_AUTH_SOCK");
  if (socket_path.empty())
    throw Error(Errc::kSignerFailed, "there is no agent: SSH_AUTH_SOCK is not set", Remedy::kStartAgent);
  return SshAgent(std::string(socket_path));
}

SigningKey find_signing_key(const KeyArguments& key, const HolderArguments& holder, SignatureFormat format,
                            const CommonArguments& common, const std::function<void()>& before_prompt) {
  const auto admit = [&](const Scheme& scheme) {
    if (is_ssh(format) || holder.agent) require_openssh_scheme(scheme.name);
    admit_scheme(scheme, common);
  };
  if (!holder.agent && holder.program.empty())
    return SigningKey(open_secret_key(find_key(key), key, admit, before_prompt));
  const PublicKey public_key = key_held_elsewhere(key);
  admit(public_key.known_scheme());
  return {public_key,
          holder.agent ? find_agent().signer(public_key) : program_signer(public_key, {holder.program})};
}

}  // namespace pqsig::app
