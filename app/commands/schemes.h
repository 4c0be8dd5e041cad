#pragma once

#include "command.h"

namespace pqsig::app {

struct SchemesArguments {
  std::string pattern;
};

int run_schemes(const SchemesArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
