#pragma once

#include "command.h"

namespace pqsig::app {

struct AgentAddArguments {
  KeyArguments key;
  std::string lifetime;
};

int run_agent_add(const AgentAddArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
