#pragma once

#include "command.h"
#include "pqsig/identify.h"

namespace pqsig::app {

struct IdentifyVerifyArguments {
  std::vector<std::string> command;
  std::string public_key;
  unsigned bits = IdentifyOptions().bits;
  double timeout_seconds = IdentifyOptions().timeout.count();
};

struct IdentifyProveArguments {
  KeyArguments key;
};

int run_identify_verify(const IdentifyVerifyArguments& arguments, const CommonArguments& common);
int run_identify_prove(const IdentifyProveArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
