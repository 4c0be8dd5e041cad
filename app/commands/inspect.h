#pragma once

#include "command.h"

namespace pqsig::app {

struct InspectArguments {
  std::vector<std::string> paths;
};

int run_inspect(const InspectArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
