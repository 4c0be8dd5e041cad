#pragma once

#include <string>
#include <vector>

#include "bench/measure.h"

namespace pqsig::app {

// An SVG of signature size against signing and verifying time, on log axes, coloured by status.
std::string plot_svg(const std::vector<Measurement>& measurements, const std::string& caption);

// Replaces the file atomically, unless it holds something other than an SVG.
void write_plot(const std::string& path, const std::string& svg);

}  // namespace pqsig::app
