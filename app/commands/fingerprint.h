#pragma once

#include <vector>

#include "command.h"

namespace pqsig::app {

struct FingerprintArguments {
  std::vector<std::string> paths;
};

int run_fingerprint(const FingerprintArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
