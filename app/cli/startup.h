// Setting up the process, which a library must leave to its program.
#pragma once

#include <string>
#include <vector>

#include "commands/common.h"

namespace pqsig::app {

// Call before any other use of the library.
void prepare_library();

// On Windows, "dist\" arrives as dist" and the rest of the line. Prints a hint if a word looks like that.
void explain_escaped_quote(const std::vector<std::string>& words);

// What --version prints. The self-contained build adds a line that names the OpenSSL inside.
std::string version_text();

// "avx2 kernels, up to 2 threads". Throws for a bad PQSIG_BACKEND.
std::string describe_resources(const CommonArguments& common);

}  // namespace pqsig::app
