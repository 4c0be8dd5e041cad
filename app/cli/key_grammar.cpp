#include "cli/key_grammar.h"

namespace pqsig::app {

using CLI::App;

CLI::Option* add_passphrase_file(App& command, std::string& target) {
  return add_text(command, "--passphrase-file", target, "Read the passphrase from the first line of FILE")
      ->type_name("FILE");
}

void add_secret_key(App& command, KeyArguments& key) {
  add_text(command, "-k,--key", key.path, "Secret key (default: PQSIG_SECRET_KEY, or your own)")
      ->type_name("FILE");
  add_passphrase_file(command, key.passphrase_file);
}

void add_key_holders(App& command, KeyArguments& key, RemoteArguments& remote) {
  start_option_group(command, "Where the key is");
  add_text(command, "--fingerprint", key.fingerprint, "Refuse any other secret key")->type_name("HEX");
  CLI::Option* passphrase = command.get_option("--passphrase-file");
  CLI::Option* agent =
      command.add_flag("--agent", remote.agent, "Sign through ssh-agent; -k names the public key")
          ->excludes(passphrase);
  add_text(command, "--signer", remote.program, "Have PROGRAM sign; -k names the public key")
      ->type_name("PROGRAM")
      ->excludes(agent, passphrase);
}

}  // namespace pqsig::app
