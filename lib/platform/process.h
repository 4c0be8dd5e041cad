// This process and its machine.
#pragma once

#include <string>

namespace pqsig::platform {

// For a short-lived program that owns its process. Only speed depends on it.
void tune_heap_for_short_run();

// The variables, as posix_spawn takes them.
char** environment();

// The processor's model, or "unknown".
std::string cpu_name();

}  // namespace pqsig::platform
