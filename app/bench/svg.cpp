#include "bench/svg.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>

namespace pqsig::app::svg {
namespace {

constexpr double kLineHeight = 13;

double logarithm(double value) {
  constexpr double kLeast = 1e-3;  // A coarse clock can give a time of zero.
  return std::log10(std::max(value, kLeast));
}

}  // namespace

Box Box::around(Point centre, double radius) {
  return {centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius};
}

bool Box::overlaps(const Box& other) const {
  return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
}

bool Box::holds(const Box& other) const {
  return left <= other.left && other.right <= right && top <= other.top && other.bottom <= bottom;
}

Point Box::nearest_to(Point point) const {
  return {std::clamp(point.x, left, right), std::clamp(point.y, top, bottom)};
}

std::string attribute(const char* name, const std::string& value) {
  return std::string(" ") + name + "=\"" + value + "\"";
}
std::string attribute(const char* name, double value) {
  return attribute(name, std::to_string(std::lround(value)));
}

std::string text(Point at, const std::string& content, const std::string& attributes) {
  std::string escaped;
  for (const char letter : content) {
    escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return "<text" + attribute("x", at.x) + attribute("y", at.y) + attributes + ">" + escaped + "</text>\n";
}

std::string line(Point from, Point to, const std::string& attributes) {
  return "<line" + attribute("x1", from.x) + attribute("y1", from.y) + attribute("x2", to.x) +
         attribute("y2", to.y) + attributes + "/>\n";
}

std::string rectangle(const Box& box, const std::string& attributes) {
  return "<rect" + attribute("x", box.left) + attribute("y", box.top) +
         attribute("width", box.right - box.left) + attribute("height", box.bottom - box.top) + attributes +
         "/>\n";
}

std::string circle(Point centre, double radius, const std::string& attributes) {
  return "<circle" + attribute("cx", centre.x) + attribute("cy", centre.y) + attribute("r", radius) +
         attributes + "/>\n";
}

std::string diamond(Point centre, double radius, const std::string& attributes) {
  const Box box = Box::around(centre, radius);
  std::string corners;
  for (const Point corner :
       {Point{box.left, centre.y}, {centre.x, box.top}, {box.right, centre.y}, {centre.x, box.bottom}}) {
    corners += std::to_string(std::lround(corner.x)) + "," + std::to_string(std::lround(corner.y)) + " ";
  }
  corners.pop_back();
  return "<polygon" + attribute("points", corners) + attributes + "/>\n";
}

std::string document(double width, double height, const std::string& content) {
  const std::string size = attribute("width", width) + attribute("height", height);
  const std::string view =
      "0 0 " + std::to_string(std::lround(width)) + " " + std::to_string(std::lround(height));
  return "<svg" + attribute("xmlns", "http://www.w3.org/2000/svg") + size + attribute("viewBox", view) +
         attribute("font-family", "monospace") + attribute("font-size", 12) + ">\n<rect" + size +
         attribute("fill", "white") + "/>\n" + content + "</svg>\n";
}

LogAxis::LogAxis(const std::vector<double>& values, double start, double end) : start_(start), end_(end) {
  if (values.empty()) return;
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  // The least margin is enough for two ticks.
  const double margin = std::max(0.16, 0.12 * (logarithm(*most) - logarithm(*least)));
  low_ = logarithm(*least) - margin;
  high_ = logarithm(*most) + margin;
}

double LogAxis::at(double value) const {
  return start_ + (end_ - start_) * (logarithm(value) - low_) / (high_ - low_);
}

std::vector<LogAxis::Tick> LogAxis::ticks(const Units& units) const {
  const double decades = high_ - low_;
  const std::vector<double> multiples = decades > 3   ? std::vector<double>{1}
                                        : decades > 1 ? std::vector<double>{1, 2, 5}
                                                      : std::vector<double>{1, 1.5, 2, 3, 4, 5, 7};
  std::vector<Tick> list;
  for (auto decade = static_cast<int>(std::floor(low_)); decade <= high_; ++decade) {
    for (const double multiple : multiples) {
      const double value = multiple * std::pow(10, decade);
      if (std::log10(value) < low_ || std::log10(value) > high_) continue;
      const int unit = std::clamp(decade / 3, 0, 2);
      std::ostringstream label;
      label << value / std::pow(1000, unit) << ' ' << units.at(static_cast<size_t>(unit));
      list.push_back({at(value), label.str()});
    }
  }
  return list;
}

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

}  // namespace pqsig::app::svg
