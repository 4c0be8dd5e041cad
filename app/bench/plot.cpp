#include "bench/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace pqsig::app {
namespace {

constexpr double kWidth = 1200;
constexpr double kHeader = 70;
constexpr double kPanelHeight = 700;
constexpr double kLetterWidth = 7.3;  // Of the 12-pixel monospace font.
constexpr double kLineHeight = 13;

// Dark enough for text on white. In the order of Status.
constexpr std::array<const char*, 4> kColours{"#007a5a", "#0072b2", "#b07800", "#c2401a"};

struct Point {
  double x;
  double y;
};

struct Box {
  double left;
  double top;
  double right;
  double bottom;

  bool overlaps(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
  bool holds(const Box& other) const {
    return left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom;
  }
  Point nearest_to(Point point) const {
    return {std::clamp(point.x, left, right), std::clamp(point.y, top, bottom)};
  }
};

std::string attribute(const char* name, const std::string& value) {
  return std::string(" ") + name + "=\"" + value + "\"";
}
std::string attribute(const char* name, double value) {
  return attribute(name, std::to_string(std::lround(value)));
}

std::string text(Point at, const std::string& content, const std::string& attributes = "") {
  std::string escaped;
  for (const char letter : content) {
    escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return "<text" + attribute("x", at.x) + attribute("y", at.y) + attributes + ">" + escaped + "</text>\n";
}

std::string line(Point from, Point to, const char* colour) {
  return "<line" + attribute("x1", from.x) + attribute("y1", from.y) + attribute("x2", to.x) +
         attribute("y2", to.y) + attribute("stroke", colour) + "/>\n";
}

std::string fill_for(Status status) { return attribute("fill", kColours.at(static_cast<size_t>(status))); }

std::string dot(Point at, Status status) {
  return "<circle" + attribute("cx", at.x) + attribute("cy", at.y) + attribute("r", 4) + fill_for(status) +
         "/>\n";
}

// Whole decades around the values, with room at both ends.
struct LogAxis {
  LogAxis(const std::vector<double>& values, double from, double to) : start(from), end(to) {
    if (values.empty()) return;
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    low = static_cast<int>(std::floor(std::log10(std::max(*least, 1e-3)) - 0.1));
    high = static_cast<int>(std::ceil(std::log10(std::max(*most, 1e-3)) + 0.1));
  }
  double at_decade(double decade) const { return start + (end - start) * (decade - low) / (high - low); }
  double at(double value) const { return at_decade(std::log10(std::max(value, 1e-3))); }

  double start;
  double end;
  int low = 0;
  int high = 1;
};

std::string decade_label(int decade, const std::array<const char*, 3>& units) {
  if (decade < 0) return "0." + std::string(static_cast<size_t>(-decade - 1), '0') + "1 " + units[0];
  const int unit = std::min(decade / 3, 2);
  return "1" + std::string(static_cast<size_t>(decade - 3 * unit), '0') + " " +
         units.at(static_cast<size_t>(unit));
}

// The free place for a label that is nearest to its point, on either side of it.
Box place_label(Point point, size_t letters, const Box& frame, const std::vector<Box>& taken) {
  const double width = static_cast<double>(letters) * kLetterWidth;
  Box best{point.x, point.y, point.x + width, point.y + kLineHeight};
  double best_distance = std::numeric_limits<double>::infinity();
  for (int column = 0; column < 40; ++column) {
    for (int row = -90; row <= 90; ++row) {
      const double gap = 7 + 8 * column;
      const double top = point.y - kLineHeight / 2 + row * 3;
      const double distance = std::hypot(gap, row * 3);
      for (const double left : {point.x + gap, point.x - gap - width}) {
        const Box box{left, top, left + width, top + kLineHeight};
        if (distance >= best_distance || !frame.holds(box)) continue;
        if (std::any_of(taken.begin(), taken.end(), [&](const Box& other) { return other.overlaps(box); }))
          continue;
        best = box;
        best_distance = distance;
      }
    }
  }
  return best;
}

std::string grid(const Box& frame, const LogAxis& sizes, const LogAxis& times) {
  const std::string centred = attribute("text-anchor", "middle");
  std::string svg = text({(frame.left + frame.right) / 2, frame.bottom + 38}, "mean signature size", centred);
  for (int decade = sizes.low; decade <= sizes.high; ++decade) {
    const double x = sizes.at_decade(decade);
    svg += line({x, frame.top}, {x, frame.bottom}, "#e0e0e0");
    svg += text({x, frame.bottom + 18}, decade_label(decade, {"B", "kB", "MB"}), centred);
  }
  for (int decade = times.low; decade <= times.high; ++decade) {
    const double y = times.at_decade(decade);
    svg += line({frame.left, y}, {frame.right, y}, "#e0e0e0");
    svg += text({frame.left - 8, y + 4}, decade_label(decade, {"µs", "ms", "s"}),
                attribute("text-anchor", "end"));
  }
  return svg;
}

std::string panel(const std::vector<Measurement>& measurements, double Measurement::*time, const char* title,
                  double top) {
  const Box frame{80, top + 30, kWidth - 40, top + kPanelHeight - 60};
  std::vector<double> sizes;
  std::vector<double> times;
  for (const Measurement& measurement : measurements) {
    sizes.push_back(measurement.signature_bytes);
    times.push_back(measurement.*time);
  }
  const LogAxis size_axis(sizes, frame.left, frame.right);
  const LogAxis time_axis(times, frame.bottom, frame.top);
  std::vector<Point> points;
  std::vector<Box> taken;
  for (size_t i = 0; i < measurements.size(); ++i) {
    const Point point = points.emplace_back(Point{size_axis.at(sizes[i]), time_axis.at(times[i])});
    taken.push_back({point.x - 5, point.y - 5, point.x + 5, point.y + 5});
  }

  // Leader lines go under everything else.
  std::string under =
      text({frame.left, top + 18}, title, attribute("font-size", 15)) + grid(frame, size_axis, time_axis);
  std::string over;
  for (size_t i = 0; i < measurements.size(); ++i) {
    const Scheme& scheme = *measurements[i].scheme;
    const Box label = place_label(points[i], scheme.name.size(), frame, taken);
    taken.push_back({label.left - 4, label.top, label.right + 4, label.bottom});
    const Point middle{points[i].x, (label.top + label.bottom) / 2};
    under += line(points[i], label.nearest_to(middle), "#c4c4c4");
    over += dot(points[i], scheme.status);
    over += text({label.left, label.bottom - 3}, std::string(scheme.name), fill_for(scheme.status));
  }
  return under + over;
}

}  // namespace

std::string plot_svg(const std::vector<Measurement>& measurements, const std::string& caption) {
  const double height = kHeader + 2 * kPanelHeight;
  const std::string size = attribute("width", kWidth) + attribute("height", height);
  const std::string view =
      "0 0 " + std::to_string(std::lround(kWidth)) + " " + std::to_string(std::lround(height));
  std::string svg = "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + size +
                    attribute("viewBox", view) + attribute("font-family", "monospace") +
                    attribute("font-size", 12) + ">\n<rect" + size + attribute("fill", "white") + "/>\n" +
                    text({80, 26}, caption, attribute("font-size", 15));
  for (const Status status : {Status::kStandard, Status::kResearch, Status::kWeak, Status::kBroken}) {
    const double x = 86 + 110 * static_cast<int>(status);
    svg += dot({x, 48}, status) + text({x + 10, 52}, std::string(to_string(status)), fill_for(status));
  }
  return svg + panel(measurements, &Measurement::sign_us, "Signing time (median, log axes)", kHeader) +
         panel(measurements, &Measurement::verify_us, "Verifying time (median, log axes)",
               kHeader + kPanelHeight) +
         "</svg>\n";
}

}  // namespace pqsig::app
