// Times, as seconds since 1970. Parsers throw Errc::kUsage.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pqsig {

constexpr uint64_t kLatestTime = 253'402'300'799;  // 9999-12-31T23:59:59Z, where RFC 3339 ends.

uint64_t current_time();

// RFC 3339, in UTC.
std::string format_time(uint64_t seconds);

// RFC 3339, or a date, which stands for its last second in UTC.
uint64_t parse_time(std::string_view text);

// As parse_time, or a span such as 90d or 12h counted from `start`.
uint64_t parse_expiry(std::string_view text, uint64_t start);

}  // namespace pqsig
