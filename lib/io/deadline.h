// Reading from a peer that may fall silent.
#pragma once

#include <chrono>

#include "io/file.h"

namespace pqsig {

using Deadline = std::chrono::steady_clock::time_point;

// Returns less than `size` if the input ends or the deadline passes. A failed read throws `code`.
Bytes read_before(const File& file, size_t size, Deadline deadline, Errc code);

}  // namespace pqsig
