#pragma once

#include <string>
#include <vector>

namespace pqsig::app {

using Row = std::vector<std::string>;

std::string decimal(double value, int places);

// Prints aligned columns: the first `text_columns` to the left, and the rest to the right.
void print_table(const std::vector<Row>& rows, size_t text_columns);

}  // namespace pqsig::app
