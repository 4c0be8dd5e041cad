#include "policy/strict_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "policy/places.h"

namespace pqsig {
namespace {

// The parser's own callback would do, but it takes quadratic time on a long list of objects.
struct Guard final : nlohmann::json::json_sax_t {
  explicit Guard(std::string_view whole) : text(whole) {}

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_array(size_t elements) override { return start_object(elements); }
  bool end_array() override { return end_object(); }

  bool start_object(size_t /*elements*/) override {
    limits::kPolicyNesting.check(open.size() + 1);
    count();
    open.emplace_back();
    return true;
  }
  bool end_object() override {
    open.pop_back();
    return true;
  }
  bool key(string_t& name) override {
    open.back().field = name;
    if (open.back().fields.insert(name).second) return true;
    std::string place;
    for (const Level& level : open)
      place = level.fields.empty() ? item_place(place, level.values - 1) : field_place(place, level.field);
    reject_policy(place, "this field is repeated");
  }
  // The line is named but never quoted: a secret key may have been given by mistake.
  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    const std::string_view read = text.substr(0, position - 1);
    reject_policy(
        "",
        "not a policy: line " + std::to_string(1 + std::count(read.begin(), read.end(), '\n')) +
            " is not valid JSON",
        "a policy is the file that 'pqsig policy new' writes; JSON has no comments or trailing commas");
  }
  bool count() {
    limits::kPolicyValues.check(++values);
    if (!open.empty()) ++open.back().values;
    return true;
  }

  // A list or an object that has not ended yet.
  struct Level {
    std::set<std::string> fields;
    std::string field;
    size_t values = 0;
  };
  std::string_view text;
  std::vector<Level> open;
  size_t values = 0;
};

}  // namespace

void require_strict_json(std::string_view text) {
  limits::kPolicyFile.check(text.size());
  Guard guard(text);
  nlohmann::json::sax_parse(text, &guard);  // The guard throws for every fault.
}

}  // namespace pqsig
