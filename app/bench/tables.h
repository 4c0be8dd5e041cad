// The text that `pqsig bench` prints for people.
#pragma once

#include "bench/measure.h"

namespace pqsig::app {

// One table. On a terminal that is too narrow for it, one of sizes and one of times.
void print_tables(const std::vector<Measurement>& results, const std::optional<Paper>& paper,
                  const std::string& machine);

}  // namespace pqsig::app
