// Read-only JSON that keeps nlohmann's heavy header out of the test files. Every accessor throws on a
// missing key or the wrong type.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pqsig/bytes.h"

namespace pqsig::test {

class Json {
 public:
  static Json parse(std::string_view text);
  static Json read(const std::string& path);
  static std::vector<Json> read_lines(const std::string& path);

  Json operator[](const std::string& key) const;
  Json at(size_t index) const;
  bool has(const std::string& key) const;
  std::vector<std::string> keys() const;
  std::vector<Json> items() const;
  std::vector<std::string> texts() const;

  bool is_null() const;
  bool boolean() const;
  size_t integer() const;
  double number() const;
  std::string text() const;
  Bytes hex() const;

 private:
  explicit Json(std::shared_ptr<const void> value) : value_(std::move(value)) {}

  std::shared_ptr<const void> value_;
};

}  // namespace pqsig::test
