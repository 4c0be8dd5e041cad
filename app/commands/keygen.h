#pragma once

#include "command.h"
#include "pqsig/keys.h"

namespace pqsig::app {

struct KeygenArguments {
  std::string scheme;
  std::string base;
  std::string passphrase_file;
  bool no_passphrase = false;
  bool force = false;
};

// Writes the key's two files and describes them, as keygen does.
int store_key(const SecretKey& key, const KeygenArguments& arguments);

int run_keygen(const KeygenArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
