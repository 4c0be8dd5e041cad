#pragma once

#include "command.h"

namespace pqsig::app {

struct PasswdArguments {
  KeyArguments key;
  std::string new_passphrase_file;
  bool no_passphrase = false;
};

int run_passwd(const PasswdArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
