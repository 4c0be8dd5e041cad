#pragma once

#include <string>
#include <vector>

#include "bench/measure.h"

namespace pqsig::app {

// An SVG of signature size against public-key size, signing time and verifying time, on log axes. Colour
// shows the status. A paper's points are joined to the measured ones.
std::string plot_svg(std::vector<Measurement> results, const std::optional<Paper>& paper,
                     const std::string& caption);

// Replaces the file atomically, unless it holds something other than an SVG.
void write_plot(const std::string& path, const std::string& svg);

}  // namespace pqsig::app
