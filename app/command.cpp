#include "command.h"

#include <cstdlib>

#include "base/parallel.h"
#include "base/strings.h"
#include "pqsig/error.h"

namespace pqsig::app {

std::optional<std::string> Arguments::value(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return options.at(name).at(0);
}

std::vector<std::string> Arguments::values(const std::string& name) const {
  return has(name) ? options.at(name) : std::vector<std::string>{};
}

std::string Arguments::required(const std::string& name) const {
  if (!has(name)) throw Error(Errc::kUsage, "--" + name + " is required", "see --help");
  return options.at(name).at(0);
}

uint64_t Arguments::integer(const std::string& name, uint64_t fallback, uint64_t least, uint64_t most) const {
  if (!has(name)) return fallback;
  const std::optional<uint64_t> number = parse_decimal(required(name));
  if (number && *number >= least && *number <= most) return *number;
  throw Error(Errc::kUsage, "--" + name + " needs a whole number from " + std::to_string(least) + " to " +
                                std::to_string(most) + ", not " + in_quotes(required(name)));
}

double Arguments::seconds(const std::string& name, double fallback) const {
  if (!has(name)) return fallback;
  const std::string text = required(name);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (*end == '\0' && number >= 0 && number <= 86'400) return number;
  throw Error(Errc::kUsage, "--" + name + " needs a number of seconds up to 86400, not " + in_quotes(text));
}

void Arguments::forbid_together(const std::string& name, const std::string& other) const {
  if (!has(name) || !has(other)) return;
  throw Error(Errc::kUsage, "--" + name + " and --" + other + " exclude each other", "leave out one of them");
}

unsigned Arguments::threads() const {
  return thread_count(static_cast<unsigned>(integer("jobs", 0, 1, 1024)));
}

const std::vector<Option>& common_options() {
  static const std::vector<Option> options{
      {0, "allow-insecure", nullptr, "Permit weak and broken schemes"},
      {0, "json", nullptr, "Print one JSON object, on failure too"},
      {'j', "jobs", "N", "Number of threads (default: all cores)"},
      {'q', "quiet", nullptr, "Print only errors, failures and data"},
      {'v', "verbose", nullptr, "Add detail"},
      {'h', "help", nullptr, "Show this help"},
  };
  return options;
}

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> all{keygen_command(), sign_command(),   verify_command(),  inspect_command(),
                             pubkey_command(), passwd_command(), schemes_command(), bench_command()};
    for (const auto& group : {identify_commands(), raw_commands()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    all.push_back(completions_command());
    return all;
  }();
  return commands;
}

}  // namespace pqsig::app
