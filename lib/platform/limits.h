// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace pqsig::platform {

// The cores that it may run on, and that its control group's quota pays for.
unsigned available_cores();

// The tightest CPU quota on the way up from its control group, rounded up to whole cores. `root` is where
// /proc and /sys are found.
std::optional<unsigned> quota_in_cores(const std::string& root = "");

uint64_t most_descriptors();

}  // namespace pqsig::platform
