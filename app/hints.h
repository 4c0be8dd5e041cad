#pragma once

#include <string>
#include <vector>

#include "pqsig/advice.h"

namespace pqsig::app {

// The library's advice, in terms of this command's flags and subcommands.
std::string hint_for(const Advice& advice);

// Each warning, followed by the hint for the advice that goes with it.
std::vector<std::string> with_hints(std::vector<std::string> warnings, const std::vector<Advice>& advice);

}  // namespace pqsig::app
