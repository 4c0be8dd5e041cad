#include "table.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "console.h"

namespace pqsig::app {

std::string decimal(double value, int places) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value;
  return text.str();
}

void print_table(const std::vector<Row>& rows, size_t text_columns) {
  std::vector<size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      line += (i < text_columns ? row[i] + padding : padding + row[i]) + "  ";
    }
    console::line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace pqsig::app
