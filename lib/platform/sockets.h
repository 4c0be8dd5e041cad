// Local stream sockets. A failure is -1 or false, with errno set.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace pqsig::platform {

// The descriptor is not inherited by other programs. Connecting and each send give up after `patience`.
int connect_local(const std::string& path, std::chrono::milliseconds patience);

// Never raises SIGPIPE.
bool send_all(int descriptor, const void* data, size_t size);

}  // namespace pqsig::platform
