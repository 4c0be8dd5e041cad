#pragma once

#include "command.h"
#include "pqsig/sign.h"
#include "signing_key.h"

namespace pqsig::app {

struct SignArguments {
  std::vector<std::string> paths;
  KeyArguments key;
  HolderArguments holder;
  std::string format;
  SignOptions options;  // But for the hash and the expiry, which are still text.
  OutputOptions output;
  std::string expires;
  std::string hash;
  std::string digest;
};

int run_sign(const SignArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
