// Small pieces of the command's messages.
#pragma once

#include <string>
#include <string_view>

namespace pqsig::app {

inline std::string in_quotes(std::string_view text) { return "'" + std::string(text) + "'"; }

// "1 key", "2 keys".
inline std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

inline bool starts_with(std::string_view text, std::string_view prefix) { return text.rfind(prefix, 0) == 0; }

inline bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

}  // namespace pqsig::app
