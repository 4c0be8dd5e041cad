#pragma once

#include "command.h"

namespace pqsig::app {

struct PubkeyArguments {
  KeyArguments key;
  std::string format;
};

int run_pubkey(const PubkeyArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
