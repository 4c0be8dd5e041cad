// A command as data. Parsing, --help and the shell completions are all made from it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pqsig::app {

constexpr int kExitOk = 0;
constexpr int kExitRejected = 1;  // A file or its signature did not pass.
constexpr int kExitError = 2;     // The caller's own set-up is at fault.

struct Option {
  char letter;        // 0 if there is no short form.
  const char* name;   // The long form, without its dashes.
  const char* value;  // Null for a flag.
  const char* help;
  bool repeats = false;
};

// Options by their long names. No value or operand is empty.
struct Arguments {
  std::map<std::string, std::vector<std::string>> options;
  std::vector<std::string> operands;

  bool has(const std::string& name) const { return options.count(name) != 0; }
  std::optional<std::string> value(const std::string& name) const;
  std::vector<std::string> values(const std::string& name) const;

  // Each throws Errc::kUsage with the option's name.
  std::string required(const std::string& name) const;
  uint64_t integer(const std::string& name, uint64_t fallback, uint64_t least, uint64_t most) const;
  double seconds(const std::string& name, double fallback) const;
  void forbid_together(const std::string& name, const std::string& other) const;

  unsigned threads() const;
};

struct Operands {
  const char* usage;
  size_t least;
  size_t most;
};

constexpr Operands kNoOperands{"", 0, 0};

struct Command {
  std::string name;  // One or two words.
  Operands operands;
  const char* summary;
  std::vector<Option> options;
  std::vector<const char*> examples;
  int (*run)(const Arguments& arguments);
};

// Options that every command takes.
const std::vector<Option>& common_options();
const std::vector<Command>& all_commands();

// Each is defined in the file of its name.
Command keygen_command();
Command sign_command();
Command verify_command();
Command bench_command();
Command schemes_command();
Command inspect_command();
Command pubkey_command();
Command passwd_command();
std::vector<Command> identify_commands();
std::vector<Command> raw_commands();
Command completions_command();

}  // namespace pqsig::app
