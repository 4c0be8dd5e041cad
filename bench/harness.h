// Every benchmark reports the counter E: its time in OpenSSL Ed25519 verifications. The reference is timed
// in slices between those of the benchmark, so that the ratio holds on a busy machine.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

namespace pqsig::bench {

using Operation = std::function<void()>;

// Registers a benchmark. `prepare` runs untimed, and returns the operation to time.
void add(const std::string& name, const std::function<Operation()>& prepare);

// The same, once for each back end, as kernel/NAME/BACKEND.
void add_kernel(const std::string& name, const std::function<Operation()>& prepare);

}  // namespace pqsig::bench
