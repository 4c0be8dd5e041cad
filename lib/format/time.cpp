#include "pqsig/time.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <optional>

#include "base/strings.h"
#include "pqsig/error.h"

namespace pqsig {
namespace {

constexpr int64_t kHour = 3600;
constexpr int64_t kDay = 24 * kHour;

// In `shape`, 0 stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::equal(text.begin(), text.end(), shape.begin(), shape.end(), [](char found, char wanted) {
    return wanted == '0' ? found >= '0' && found <= '9' : found == wanted;
  });
}

int field(std::string_view text, size_t start, size_t digits) {
  return static_cast<int>(parse_decimal(text.substr(start, digits)).value());
}

std::optional<int64_t> parse_date(std::string_view text) {
  if (!has_shape(text, "0000-00-00")) return std::nullopt;
  std::tm date{};
  date.tm_year = field(text, 0, 4) - 1900;
  const int month = date.tm_mon = field(text, 5, 2) - 1;
  date.tm_mday = field(text, 8, 2);
  const int64_t midnight = timegm(&date);  // Moves a day that does not exist into another month.
  if (date.tm_mon != month) return std::nullopt;
  return midnight;
}

std::optional<int64_t> parse_hours_minutes(std::string_view text) {
  if (!has_shape(text, "00:00") || field(text, 0, 2) > 23 || field(text, 3, 2) > 59) return std::nullopt;
  return field(text, 0, 2) * kHour + field(text, 3, 2) * 60;
}

// "T23:59:59.5+01:00", as seconds after midnight in UTC.
std::optional<int64_t> parse_time_of_day(std::string_view text) {
  if (text.size() < 10 || !contains("Tt ", text.substr(0, 1)) || !has_shape(text.substr(6, 3), ":00")) {
    return std::nullopt;
  }
  const std::optional<int64_t> clock = parse_hours_minutes(text.substr(1, 5));
  const int seconds = field(text, 7, 2);
  std::string_view zone = text.substr(9);
  if (has_shape(zone.substr(0, 2), ".0")) {
    zone.remove_prefix(std::min(zone.size(), zone.find_first_not_of("0123456789", 1)));
  }
  if (!clock || seconds > 60 || zone.empty()) return std::nullopt;
  if (zone == "Z" || zone == "z") return *clock + seconds;
  const std::optional<int64_t> offset = parse_hours_minutes(zone.substr(1));
  if (!offset || (zone[0] != '+' && zone[0] != '-')) return std::nullopt;
  return *clock + seconds + (zone[0] == '+' ? -*offset : *offset);
}

uint64_t parse_instant(std::string_view text, const char* examples) {
  const std::optional<int64_t> date = parse_date(text.substr(0, 10));
  const std::optional<int64_t> clock = text.size() <= 10 ? kDay - 1 : parse_time_of_day(text.substr(10));
  if (date && clock && *date + *clock >= 0 && static_cast<uint64_t>(*date + *clock) <= kLatestTime) {
    return static_cast<uint64_t>(*date + *clock);
  }
  throw Error(Errc::kUsage, in_quotes(text) + " is not a time from 1970 to 9999", examples);
}

}  // namespace

uint64_t current_time() {
  const auto elapsed = std::chrono::system_clock::now().time_since_epoch();
  return std::max<int64_t>(0, std::chrono::duration_cast<std::chrono::seconds>(elapsed).count());
}

std::string format_time(uint64_t seconds) {
  const auto instant = static_cast<std::time_t>(std::min(seconds, kLatestTime));
  std::tm parts{};
  std::array<char, 32> text{};
  if (gmtime_r(&instant, &parts) == nullptr ||
      std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts) == 0) {
    throw Error(Errc::kInternal, "this system cannot show the time " + std::to_string(seconds));
  }
  return text.data();
}

uint64_t parse_time(std::string_view text) {
  return parse_instant(text, "write 2027-06-30 or 2027-06-30T12:00:00Z");
}

uint64_t parse_expiry(std::string_view text, uint64_t start) {
  const uint64_t unit = ends_with(text, "d") ? kDay : ends_with(text, "h") ? kHour : 0;
  const std::optional<uint64_t> count = parse_decimal(text.substr(0, text.size() - 1));
  if (unit != 0 && count && start <= kLatestTime && *count <= (kLatestTime - start) / unit) {
    return start + *count * unit;
  }
  return parse_instant(text, "write 90d, 12h, 2027-06-30 or 2027-06-30T12:00:00Z");
}

}  // namespace pqsig
