// A JSON value under construction. It keeps nlohmann's heavy header in one source file.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "pqsig/error.h"

namespace pqsig::app {

// An object, whose keys keep their order.
class Json {
 public:
  Json();
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  Json& text(const char* key, std::string_view value);
  Json& texts(const char* key, const std::vector<std::string>& values);
  Json& flag(const char* key, bool value);
  Json& integer(const char* key, uint64_t value);
  Json& number(const char* key, double value);  // To three places; a whole one has no fraction.
  Json& unrounded(const char* key, double value);
  Json& null(const char* key);
  Json& time(const char* key, uint64_t seconds);    // RFC 3339.
  Json& expiry(const char* key, uint64_t seconds);  // The same, or null for 0.
  Json& object(const char* key, const Json& value);
  Json& objects(const char* key, std::vector<Json> values);
  // "error": {"code", "message"}, and "hint" if there is one.
  Json& error(std::string_view code, const std::string& message, const std::string& hint);
  Json& error(const Error& error);

  std::string dump() const;

 private:
  std::unique_ptr<nlohmann::ordered_json> value_;
};

}  // namespace pqsig::app
