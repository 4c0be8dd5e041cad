#pragma once

#include "command.h"

namespace pqsig::app {

struct CompletionsArguments {
  std::string shell;
};

int run_completions(const CompletionsArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
