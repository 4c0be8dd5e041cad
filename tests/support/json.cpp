#include "support/json.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/support.h"

namespace pqsig::test {
namespace {

const nlohmann::json& node(const std::shared_ptr<const void>& value) {
  return *static_cast<const nlohmann::json*>(value.get());
}

}  // namespace

Json Json::parse(std::string_view text) {
  return Json(std::make_shared<const nlohmann::json>(nlohmann::json::parse(text)));
}

Json Json::read(const std::string& path) { return parse(read_text(path)); }

std::vector<Json> Json::read_lines(const std::string& path) {
  std::istringstream text(read_text(path));
  std::vector<Json> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(parse(line));
  return lines;
}

Json Json::operator[](const std::string& key) const { return Json({value_, &node(value_).at(key)}); }
Json Json::at(size_t index) const { return Json({value_, &node(value_).at(index)}); }
bool Json::has(const std::string& key) const { return node(value_).contains(key); }

std::vector<std::string> Json::keys() const {
  std::vector<std::string> keys;
  for (const auto& item : node(value_).items()) keys.push_back(item.key());
  return keys;
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  for (const auto& item : node(value_).get_ref<const nlohmann::json::array_t&>()) {
    items.push_back(Json({value_, &item}));
  }
  return items;
}

std::vector<std::string> Json::texts() const { return node(value_).get<std::vector<std::string>>(); }
bool Json::is_null() const { return node(value_).is_null(); }
bool Json::boolean() const { return node(value_).get<bool>(); }
size_t Json::integer() const { return node(value_).get<size_t>(); }
double Json::number() const { return node(value_).get<double>(); }
std::string Json::text() const { return node(value_).get<std::string>(); }
Bytes Json::hex() const { return from_hex(text()).value(); }

}  // namespace pqsig::test
