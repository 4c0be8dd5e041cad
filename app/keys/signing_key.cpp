#include "keys/signing_key.h"

#include "base/hints.h"
#include "containers/container.h"
#include "encoding/key_scan.h"
#include "keys/secret_key.h"
#include "keys/sources.h"
#include "os/paths.h"
#include "os/process.h"
#include "pqsig/foreign_keys.h"
#include "pqsig/key_files.h"

namespace pqsig::app {
namespace {

PublicKey key_held_elsewhere(const KeyArguments& key) {
  const char* const hint = "with --agent or --signer, -k names the public key";
  const std::string path = key.path.empty() ? config_folder(hint) + "/default.pub" : key.path;
  if (key.path.empty() && is_absent(path)) throw Error(Errc::kNoKey, path + " does not exist", hint);
  const SecretKeyText found{path == "-" ? "stdin" : path, read_key_file(path)};
  if (const KeyScan scan = scan_for_keys(found.text); scan.secret && !scan.public_block)
    throw Error(Errc::kMalformedKey, found.source + ": holds a secret key", hint);
  return one_public_key(found, key);
}

}  // namespace

SigningKey::SigningKey(const SecretKey& key)
    : public_key(key.public_key()), signer(std::make_shared<SecretKey>(key), &key.signer()) {}

SshAgent find_agent() {
  const std::string_view socket_path = variable("SSH_AUTH_SOCK").value_or(usual_agent_address());
  if (socket_path.empty())
    throw Error(Errc::kSignerFailed, "there is no agent: SSH_AUTH_SOCK is not set", hint::kStartAgent);
  return SshAgent(std::string(socket_path));
}

SigningKey find_signing_key(const KeyArguments& key, const RemoteArguments& remote, SignatureFormat format,
                            const CommonArguments& common, const std::function<void()>& before_prompt) {
  const auto admit = [&](const Scheme& scheme) {
    if (!container_for(format).carries(Container::kEveryScheme) || remote.agent)
      require_openssh_scheme(scheme.name);
    admit_scheme(scheme, common);
  };
  if (!remote.agent && remote.program.empty())
    return SigningKey(open_secret_key(find_key(key), key, admit, before_prompt));
  const PublicKey public_key = key_held_elsewhere(key);
  admit(public_key.known_scheme());
  return {public_key,
          remote.agent ? find_agent().signer(public_key) : program_signer(public_key, {remote.program})};
}

}  // namespace pqsig::app
