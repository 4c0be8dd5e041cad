#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace pqsig::app {

struct Invocation {
  const Command* command = nullptr;  // Null when `text` is all that was asked for.
  Arguments arguments;
  std::string text;  // Help, or the version.
};

// `words` is the command line after the program's name. Throws Errc::kUsage.
Invocation parse_command_line(std::vector<std::string> words);

// For reporting a command line that does not parse.
bool asks_for_json(const std::vector<std::string>& words);

}  // namespace pqsig::app
