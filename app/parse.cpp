// The only user of CLI11. Just the chosen command's parser is built, which keeps start-up short.
#include "parse.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/strings.h"
#include "format/foreign.h"
#include "pqsig/error.h"
#include "pqsig/version.h"

namespace pqsig::app {
namespace {

constexpr size_t kHelpColumn = 32;

std::string overview(const std::string& prefix) {
  std::string text =
      "Sign and verify files with post-quantum signatures. Unaudited.\n"
      "Usage: pqsig COMMAND [OPTIONS] [ARGUMENTS]\n\nCommands:\n";
  for (const Command& command : all_commands()) {
    if (!starts_with(command.name, prefix)) continue;
    text += "  " + command.name + std::string(18 - command.name.size(), ' ') + command.summary + "\n";
  }
  return text +
         "\nExamples:\n"
         "  pqsig keygen -o release\n"
         "  pqsig sign -k release.key app.tar.gz\n"
         "  pqsig verify -p release.pub app.tar.gz\n\n"
         "Exit status: 0 done; 1 a file or its signature did not pass; 2 anything else.\n"
         "See 'pqsig COMMAND --help', 'pqsig --version' and 'man pqsig'.\n";
}

bool is_option(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

// Removes and returns the first word that is neither a common option nor its value.
std::string take_word(std::vector<std::string>& words) {
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (words[i] == "-j" || words[i] == "--jobs") {
      ++i;
    } else if (!is_option(words[i])) {
      std::string word = words[i];
      words.erase(words.begin() + static_cast<ptrdiff_t>(i));
      return word;
    }
  }
  return "";
}

bool has_word(const std::vector<std::string>& words, const char* word) {
  const auto end = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), end, word) != end;
}

const Command* find_command(const std::function<bool(const std::string&)>& matches) {
  for (const Command& command : all_commands()) {
    if (matches(command.name)) return &command;
  }
  return nullptr;
}

// Reads the options of one command. Operands are left over as extras, because CLI11 would split one such
// as "[a,b]".
class Parser {
 public:
  explicit Parser(const Command& command)
      : command_(command), app_(command.summary, "pqsig " + command.name) {
    app_.set_help_flag();
    app_.allow_extras();
    for (const Option& option : command.options) declare(option);
    for (const Option& option : common_options()) declare(option);
  }

  Arguments parse(const std::vector<std::string>& words) {
    require_values(words);
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
      reject(error.what());
    }
    Arguments arguments;
    for (const auto& [option, parsed] : declared_) collect(*option, parsed->results(), arguments);
    bool options_ended = false;
    for (const std::string& word : app_.remaining()) {
      if (!options_ended && word == "--") {
        options_ended = true;
      } else if (!options_ended && is_option(word)) {
        reject("unknown option " + in_quotes(word.substr(0, word.find('='))));
      } else {
        arguments.operands.push_back(word);
      }
    }
    return arguments;
  }

  void check_operands(const std::vector<std::string>& operands) const {
    if (operands.size() < command_.operands.least) reject(std::string("missing ") + command_.operands.usage);
    if (operands.size() > command_.operands.most) {
      reject("unexpected argument " + in_quotes(operands[command_.operands.most]));
    }
    // Another program's own arguments may be empty.
    const bool is_command = contains(command_.operands.usage, "COMMAND");
    if (!is_command && std::count(operands.begin(), operands.end(), "") != 0) reject("an argument is empty");
  }

  std::string help() const {
    CLI::Formatter formatter;
    formatter.column_width(kHelpColumn);
    std::string text = std::string(command_.summary) + "\nUsage: pqsig " + command_.name + " [OPTIONS] " +
                       command_.operands.usage + "\n" +
                       formatter.make_groups(&app_, CLI::AppFormatMode::Normal) + "\nExamples:\n";
    for (const char* example : command_.examples) text += std::string("  ") + example + "\n";
    return text;
  }

 private:
  void declare(const Option& option) {
    const std::string names =
        (option.letter == 0 ? "--" : std::string{'-', option.letter} + ",--") + std::string(option.name);
    CLI::Option* parsed = option.value == nullptr ? app_.add_flag(names) : app_.add_option(names);
    if (option.value != nullptr) parsed->type_name(option.value)->expected(1)->allow_extra_args(false);
    parsed->description(option.help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    declared_.emplace_back(&option, parsed);
  }

  // The option that a word is, with or without "=VALUE".
  const Option* spelt_by(const std::string& word) const {
    const std::string name = word.substr(0, word.find('='));
    for (const auto& [option, parsed] : declared_) {
      if (name == std::string("--") + option->name || name == std::string{'-', option->letter}) return option;
    }
    return nullptr;
  }

  // Where a value is missing, as after an unset variable, CLI11 would take the next word, even an option.
  void require_values(const std::vector<std::string>& words) const {
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
      const Option* option = spelt_by(*word);
      if (option == nullptr || option->value == nullptr) continue;
      const size_t equals = word->find('=');
      if (equals == word->size() - 1) reject_empty(*option);
      if (equals != std::string::npos) continue;
      if (++word == words.end() || *word == "--" || spelt_by(*word) != nullptr) reject_empty(*option);
    }
  }

  void collect(const Option& option, const std::vector<std::string>& values, Arguments& arguments) const {
    const std::string name = std::string("--") + option.name;
    for (const std::string& value : values) {
      if (option.value == nullptr && value != "true") reject(name + " takes no value");
      if (value.empty()) reject_empty(option);
    }
    if (option.value != nullptr && !option.repeats && values.size() > 1)
      reject(name + " is given more than once");
    if (!values.empty()) arguments.options[option.name] = values;
  }

  [[noreturn]] void reject_empty(const Option& option) const {
    throw Error(Errc::kUsage, std::string("--") + option.name + " is given no value, or an empty one",
                "if it comes from a variable, check that the variable is set");
  }

  [[noreturn]] void reject(const std::string& message) const {
    throw Error(Errc::kUsage, message, "see 'pqsig " + command_.name + " --help'");
  }

  const Command& command_;
  CLI::App app_;
  std::vector<std::pair<const Option*, const CLI::Option*>> declared_;
};

}  // namespace

bool asks_for_json(const std::vector<std::string>& words) { return has_word(words, "--json"); }

Invocation parse_command_line(std::vector<std::string> words) {
  if (std::any_of(words.begin(), words.end(), spells_secret_key)) {
    throw Error(Errc::kUsage, "an argument holds the text of a secret key, which other processes can see",
                "give the key's path with -k, or its text in PQSIG_SECRET_KEY");
  }
  if (words == std::vector<std::string>{"--version"})
    return {nullptr, {}, "pqsig " + std::string(version()) + "\n"};

  std::string name = take_word(words);
  if (name == "help") {
    words.emplace_back("--help");
    name = take_word(words);
  }
  const std::string group = name.empty() ? "" : name + " ";
  if (!name.empty() && find_command([&](const std::string& other) { return starts_with(other, group); })) {
    const std::string second = take_word(words);
    name = second.empty() ? "" : group + second;
  }
  if (name.empty()) {
    if (words.size() == 1 && (words[0] == "--help" || words[0] == "-h"))
      return {nullptr, {}, overview(group)};
    throw Error(Errc::kUsage, "no command given", "see 'pqsig " + group + "--help'");
  }
  const Command* command = find_command([&](const std::string& other) { return other == name; });
  if (command == nullptr)
    throw Error(Errc::kUsage, "unknown command " + in_quotes(name), "see 'pqsig --help'");

  Parser parser(*command);
  Arguments arguments = parser.parse(words);
  if (!arguments.has("help")) {
    parser.check_operands(arguments.operands);
    return {command, std::move(arguments), ""};
  }
  // A file named -h, from a glob, must not turn a verification into a success.
  if (!arguments.operands.empty() || arguments.options.size() > 1) {
    throw Error(Errc::kUsage, "--help takes no other arguments", "run 'pqsig " + name + " --help' by itself");
  }
  return {nullptr, {}, parser.help()};
}

}  // namespace pqsig::app
