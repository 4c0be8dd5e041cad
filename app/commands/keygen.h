#pragma once

#include "command.h"

namespace pqsig::app {

struct KeygenArguments {
  std::string scheme;
  std::string base;
  std::string passphrase_file;
  bool no_passphrase = false;
  bool force = false;
};

int run_keygen(const KeygenArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
