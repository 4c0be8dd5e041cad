// The options that say which secret key to use, and where it is.
#pragma once

#include "cli/parser.h"

namespace pqsig::app {

CLI::Option* add_passphrase_file(CLI::App& command, std::string& target);
void add_secret_key(CLI::App& command, KeyArguments& key);
// A group of its own, for a command that has add_secret_key's options.
void add_key_holders(CLI::App& command, KeyArguments& key, RemoteArguments& remote);

}  // namespace pqsig::app
