#include "output/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/utf8.h"
#include "pqsig/time.h"

namespace pqsig::app {

using Value = nlohmann::ordered_json;

Json::Json() : value_(std::make_unique<Value>(Value::object())) {}
Json::Json(const Json& other) : value_(std::make_unique<Value>(*other.value_)) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  value_.swap(other.value_);
  return *this;
}

Json& Json::text(const char* key, std::string_view value) {
  (*value_)[key] = escape_invalid_utf8(value);
  return *this;
}

Json& Json::texts(const char* key, const std::vector<std::string>& values) {
  Value& array = (*value_)[key] = Value::array();
  for (const std::string& value : values) array.push_back(escape_invalid_utf8(value));
  return *this;
}

Json& Json::flag(const char* key, bool value) {
  (*value_)[key] = value;
  return *this;
}

Json& Json::integer(const char* key, uint64_t value) {
  (*value_)[key] = value;
  return *this;
}

Json& Json::number(const char* key, double value) {
  (*value_)[key] =
      value == std::floor(value) ? Value(std::llround(value)) : Value(std::round(value * 1e3) / 1e3);
  return *this;
}

Json& Json::unrounded(const char* key, double value) {
  (*value_)[key] = value;
  return *this;
}

Json& Json::null(const char* key) {
  (*value_)[key] = nullptr;
  return *this;
}

Json& Json::time(const char* key, uint64_t seconds) { return text(key, format_time(seconds)); }

Json& Json::expiry(const char* key, uint64_t seconds) {
  return seconds == 0 ? null(key) : time(key, seconds);
}

Json& Json::object(const char* key, const Json& value) {
  (*value_)[key] = *value.value_;
  return *this;
}

Json& Json::objects(const char* key, std::vector<Json> values) {
  Value& array = (*value_)[key] = Value::array();
  for (Json& value : values) array.push_back(std::move(*value.value_));
  return *this;
}

Json& Json::error(std::string_view code, const std::string& message, const std::string& hint) {
  Json details;
  details.text("code", code).text("message", message);
  if (!hint.empty()) details.text("hint", hint);
  return object("error", details);
}

Json& Json::error(const Error& error) {
  return this->error(to_string(error.code()), error.what(), error.hint());
}

// As ASCII, so that no control or bidirectional character reaches a terminal.
std::string Json::dump() const { return value_->dump(-1, ' ', true); }

}  // namespace pqsig::app
