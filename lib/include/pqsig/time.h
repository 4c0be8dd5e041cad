// Times, as seconds since 1970. Parsers throw Errc::kUsage.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pqsig {

constexpr uint64_t kLatestTime = 253'402'300'799;  // 9999-12-31T23:59:59Z, where RFC 3339 ends.
// How far a signature's date may lie ahead of the clock: enough for a wrong time zone on either side.
constexpr uint64_t kMostSecondsAhead = 86'400;

uint64_t current_time();

// RFC 3339, in UTC.
std::string format_time(uint64_t seconds);

// RFC 3339, or a date, which stands for its last second in UTC.
uint64_t parse_time(std::string_view text);

// As parse_time, but a date stands for its first second.
uint64_t parse_start(std::string_view text);

// A number with s, m, h or d, in seconds. Empty for anything else, and for a span that no time could hold.
std::optional<uint64_t> parse_span(std::string_view text);

// As parse_time, or a span counted from `start`.
uint64_t parse_expiry(std::string_view text, uint64_t start);

// As parse_start, or a span counted back from `now`.
uint64_t parse_not_before(std::string_view text, uint64_t now);

}  // namespace pqsig
