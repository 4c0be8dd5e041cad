#include "bench/saved_run.h"

#include <nlohmann/json.hpp>
#include <set>

#include "bench/bench.h"
#include "encoding/text.h"
#include "os/file.h"

namespace pqsig::app {
namespace {

using Value = nlohmann::json;

std::string text_of(const std::string& path) {
  constexpr Limit kLimit{size_t{1} << 20, "a bench result", "1 MiB"};  // Twenty times one with every scheme.
  SecretBytes storage;
  const SecretBytes file = File::open(path).read_all(kLimit);
  return with_source(path, [&] { return std::string(read_text(file, storage, Errc::kUsage)); });
}

class Reader {
 public:
  explicit Reader(std::string path) : path_(std::move(path)) {}

  SavedRun read() const {
    const Value root = parsed(text_of(path_));
    if (!root.contains("results") || !root["results"].is_array() || root["results"].empty()) {
      refuse("it has no list of results");
    }
    SavedRun run;
    run.path = path_;
    run.noisy = root.contains("noisy") && root["noisy"] == true;
    for (const auto& entry : root.items()) {
      if (entry.value().is_string()) run.setup[entry.key()] = entry.value().get<std::string>();
    }
    std::set<std::pair<std::string, size_t>> seen;  // A paper may list a scheme twice.
    size_t number = 0;
    for (const Value& entry : root["results"]) {
      const SavedResult result = result_of(entry, "result " + std::to_string(++number));
      if (seen.emplace(result.scheme, result.message_bytes).second) run.results.push_back(result);
    }
    return run;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error(Errc::kUsage, path_ + ": not a bench result: " + cause,
                "make one with 'pqsig bench --json > FILE'");
  }

  // The parser's own messages quote the file, which could be a secret key.
  Value parsed(const std::string& text) const {
    if (text.empty()) refuse("it is empty");
    try {
      return Value::parse(text);
    } catch (const Value::parse_error& error) {
      refuse("it is not JSON in UTF-8, from byte " + std::to_string(error.byte));
    } catch (const Value::out_of_range&) {
      refuse("one of its numbers is too large");
    }
  }

  double number_in(const Value& entry, const std::string& key, const std::string& place) const {
    if (!entry.contains(key) || !entry[key].is_number() || entry[key] < 0) {
      refuse(place + " needs a number of zero or more for " + key);
    }
    return entry[key].get<double>();
  }

  SavedResult result_of(const Value& entry, const std::string& place) const {
    if (!entry.contains("scheme") || !entry["scheme"].is_string()) refuse(place + " names no scheme");
    SavedResult result;
    result.scheme = entry["scheme"].get<std::string>();
    const double message_bytes = number_in(entry, "message_bytes", place);
    if (message_bytes > BenchArguments::kMostMessageBytes || message_bytes != std::floor(message_bytes)) {
      refuse(place + " has a message_bytes that bench does not take");
    }
    result.message_bytes = static_cast<size_t>(message_bytes);
    for (const auto& [name, member] : kOperations) {
      Timing& timing = result.timings.*member;
      timing.median_us = number_in(entry, std::string(name) + "_us", place);
      const std::string spread = std::string(name) + "_spread_percent";
      if (entry.contains(spread) && !entry[spread].is_null())
        timing.spread_percent = number_in(entry, spread, place);
    }
    return result;
  }

  std::string path_;
};

}  // namespace

SavedRun read_saved_run(const std::string& path) { return Reader(path).read(); }

}  // namespace pqsig::app
