// `pqsig -Y`: the part of ssh-keygen's command line that git uses.
#pragma once

#include <string>
#include <vector>

namespace pqsig::app {

bool is_call_from_git(const std::vector<std::string>& words);
int run_for_git(const std::vector<std::string>& words);

}  // namespace pqsig::app
