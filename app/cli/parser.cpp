#include "cli/parser.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "base/strings.h"
#include "cli/startup.h"
#include "encoding/key_scan.h"
#include "os/paths.h"
#include "pqsig/error.h"
#include "pqsig/registry.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

using Words = std::vector<std::string>;

// CLI11 gives some words a meaning: it splits "[a,b]", rewrites "[[aabb]]", and drops "{}", "%%" and "++".
// It also reads options after "--" once a command has its operands. No argument can hold a NUL, so NULs
// hide all such words from it, and are removed where a value is stored.
constexpr char kShield = '\0';
constexpr std::string_view kOperandMark("\0\0", 2);

bool is_option(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

Words shielded(const Words& words) {
  Words result;
  bool options_ended = false;
  for (std::string word : words) {
    if (options_ended) {
      word.insert(0, kOperandMark);
    } else if (word == "--") {
      options_ended = true;
      continue;
    } else if (const size_t equals = word.find('='); starts_with(word, "--") && equals != std::string::npos) {
      word.insert(equals + 1, 1, kShield);
    } else if (const size_t dash = word.find('-', 1);
               is_option(word) && dash > 1 && dash != std::string::npos) {
      word.insert(dash + 1, 1, kShield);  // In "-o-v", "-v" is plainly the value, and no option.
    }
    if (word.empty() || std::string_view("]}%+").find(word.back()) != std::string_view::npos) word += kShield;
    result.push_back(std::move(word));
  }
  return result;
}

std::string unshielded(std::string word) {
  word.erase(std::remove(word.begin(), word.end(), kShield), word.end());
  return word;
}

bool is_help_flag(const std::string& word) { return word == "-h" || word == "--help"; }
bool is_flag(const CLI::Option& option) { return option.get_items_expected_max() == 0; }
bool repeats(const CLI::Option& option) { return option.get_expected_max() > 1; }

[[noreturn]] void reject_empty(const std::string& name) {
  throw Error(Errc::kUsage, name + " is given no value, or an empty one",
              "if it comes from a variable, check that the variable is set");
}

CLI::Option* without_empty_values(CLI::Option* option) {
  return option->each([option](const std::string& value) {
    if (unshielded(value).empty()) reject_empty(option->get_name());
  });
}

CLI::App* subcommand_named(CLI::App& parent, const std::string& name) {
  const auto found = parent.get_subcommands([&](CLI::App* other) { return other->get_name() == name; });
  return found.empty() ? nullptr : found[0];
}

template <class Target>
CLI::Option* add_one(CLI::App& command, const std::string& names, Target& target, const std::string& help) {
  const auto store = [&target](const std::string& value) { target = unshielded(value); };
  return without_empty_values(command.add_option_function<std::string>(names, store, help));
}

CLI::Option* add_many(CLI::App& command, const std::string& names, Words& target, const std::string& help) {
  const auto store = [&target](const Words& values) {
    std::transform(values.begin(), values.end(), std::back_inserter(target), unshielded);
  };
  CLI::Option* option = command.add_option_function<Words>(names, store, help);
  return option->allow_extra_args(option->get_positional());
}

}  // namespace

CLI::Option* add_text(CLI::App& command, const std::string& names, std::string& target,
                      const std::string& help) {
  return add_one(command, names, target, help);
}

CLI::Option* add_text(CLI::App& command, const std::string& names, std::optional<std::string>& target,
                      const std::string& help) {
  return add_one(command, names, target, help);
}

CLI::Option* add_text(CLI::App& command, const std::string& names, Words& target, const std::string& help) {
  CLI::Option* option = without_empty_values(add_many(command, names, target, help));
  // Operands that repeat are paths.
  if (option->get_positional()) command.callback([&target] { target = expand_wildcards(target); });
  return option;
}

CLI::Option* add_program(CLI::App& command, const std::string& name, Words& target) {
  return add_many(command, name, target, "");
}

CLI::Validator whole_number(uint64_t least, uint64_t most) {
  const auto canonical = [=](std::string& text) -> std::string {
    text = unshielded(text);
    const std::optional<uint64_t> number = parse_decimal(text);
    if (!number || *number < least || *number > most) {
      return "needs a whole number from " + std::to_string(least) + " to " + std::to_string(most) + ", not " +
             in_quotes(text);
    }
    text = std::to_string(*number);
    return "";
  };
  return {canonical, ""};
}

CLI::Validator seconds() {
  const auto check = [](std::string& text) -> std::string {
    constexpr double kDay = 86'400;
    text = unshielded(text);
    if (const std::optional<uint64_t> span = parse_span(text)) text = std::to_string(*span);
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == '\0' && number >= 0 && number <= kDay) return "";
    return "needs a number of seconds or a span, up to a day, not " + in_quotes(text);
  };
  return {check, ""};
}

void start_option_group(CLI::App& command, const char* title) { command.option_defaults()->group(title); }

Parser::Parser() : root_("", "pqsig") {
  start_option_group(root_, "For every command");
  root_.fallthrough()->require_subcommand(0, 1);
  root_.set_help_flag("-h,--help", "Show this help");
  root_.add_flag("--allow-insecure", common_.allow_insecure, "Permit weak and broken schemes");
  root_.add_flag("--json", common_.json, "Print one JSON object, on failure too");
  constexpr unsigned kMostThreads = 1024;
  root_.add_option("-j,--jobs", common_.threads, "Number of threads (default: all cores)")
      ->type_name("N")
      ->transform(whole_number(1, kMostThreads));
  CLI::Option* quiet = root_.add_flag("-q,--quiet", common_.quiet, "Print only errors, failures and data");
  root_.add_flag("-v,--verbose", common_.verbose, "Add detail")->excludes(quiet);
  guard_options(root_);
}

void Parser::add_command(Heading heading, Declare declare, Run run) {
  CLI::App* parser = &root_;
  std::istringstream name(heading.name);
  for (std::string word; name >> word;) {
    CLI::App* const found = subcommand_named(*parser, word);
    parser = found != nullptr ? found : parser->add_subcommand(word)->require_subcommand(0, 1);
  }
  start_option_group(*parser, "Options");
  const char* const family_summary = contains(heading.name, " ") ? family_summary_ : "";
  parser->preparse_callback([this, parser, declare](size_t /*remaining*/) {
    declare(*parser);
    guard_options(*parser);
  });
  commands_.push_back(
      {std::move(heading), group_, family_summary, parser, std::move(declare), std::move(run)});
}

void Parser::guard_options(CLI::App& command) {
  for (CLI::Option* option : command.get_options([](CLI::Option* any) { return !any->get_positional(); })) {
    option->transform([this, option](std::string value) {
      if (is_flag(*option)) {
        if (unshielded(value) != "true") reject(option->get_name() + " takes no value");
        return unshielded(value);
      }
      // Where a value is missing, as after an unset variable, CLI11 takes the next word, even an option.
      if (starts_with(value, kOperandMark) || spells_option(value)) reject_empty(option->get_name());
      return value;
    });
  }
}

// A common option, or one of the chosen command.
const CLI::Option* Parser::option_named(const std::string& name) const {
  const CLI::Option* common = root_.get_option_no_throw(name);
  const Command* command = chosen();
  return common != nullptr || command == nullptr ? common : command->parser->get_option_no_throw(name);
}

bool Parser::spells_option(const std::string& word) const {
  return starts_with(word, "-") && option_named(word.substr(0, word.find('='))) != nullptr;
}

const Parser::Command* Parser::chosen() const {
  const auto found = std::find_if(commands_.begin(), commands_.end(),
                                  [](const Command& command) { return command.parser->parsed(); });
  return found == commands_.end() ? nullptr : &*found;
}

// As much of a command's name as was given.
Words Parser::chosen_words() const {
  Words words;
  for (const CLI::App* level = &root_; !level->get_subcommands().empty();) {
    level = level->get_subcommands()[0];
    words.push_back(level->get_name());
  }
  return words;
}

void Parser::reject(const std::string& message, const std::string& hint) const {
  std::string help = "pqsig ";
  for (const std::string& word : chosen_words()) help += word + " ";
  throw Error(Errc::kUsage, message, (hint.empty() ? "" : hint + "; ") + "see '" + help + "--help'");
}

void Parser::reject_leftovers() const {
  const Words left = root_.remaining(/*recurse=*/true);
  if (left.empty()) return;
  // Only the name of an option is repeated: its value may be a secret.
  if (is_option(left[0])) {
    const std::string name =
        unshielded(left[0].substr(0, starts_with(left[0], "--") ? left[0].find('=') : 2));
    if (option_named(name) != nullptr)
      reject(in_quotes(name) + " stands before the command's name; put it after the name");
    const bool means_public_key =
        (name == "-k" || name == "--key") && option_named("--public-key") != nullptr;
    reject("unknown option " + in_quotes(name), means_public_key ? "give the public key with -p" : "");
  }
  const std::string word = unshielded(left[0]);
  if (chosen() == nullptr) reject("unknown command " + in_quotes(word));
  const std::optional<std::string> option = option_meant_for(word);
  reject("unexpected argument " + in_quotes(word),
         option ? "if that is what you meant, pass " + with_value(*option, word) : "");
}

// The option, not yet given, whose value a stray word could be.
std::optional<std::string> Parser::option_meant_for(const std::string& word) const {
  const auto is_open = [&](const char* name, const char* type) {
    const CLI::Option* option = option_named(name);
    return option != nullptr && option->count() == 0 && option->get_type_name() == type;
  };
  if (is_open("-a", "GLOB") || (is_open("-a", "SCHEME") && find_scheme(word) != nullptr)) return "-a";
  if (is_open("-k", "FILE")) return "-k";
  if (is_open("-o", "BASE")) return "-o";
  return std::nullopt;
}

// An option has too many values, or the last word lacks its own.
void Parser::reject_miscount(const Words& words) const {
  const Command* command = chosen();
  for (const CLI::App* level : {&root_, command == nullptr ? &root_ : command->parser}) {
    for (const CLI::Option* option : level->get_options()) {
      if (!is_flag(*option) && !repeats(*option) && option->count() > 1)
        reject(option->get_name() + " is given more than once");
    }
  }
  reject_empty(words.back());
}

CommandHelp Parser::describe(const Command& command) const {
  CommandHelp help{
      command.heading.name,  command.group, command.heading.summary, "", command.heading.examples, {},
      command.family_summary};
  const auto add_options = [&](const CLI::App& level) {
    for (const CLI::Option* option : level.get_options()) {
      if (option->get_positional()) {
        help.operands += (help.operands.empty() ? "" : " ") + option->get_option_text();
      } else if (option != level.get_help_ptr()) {
        const Words& letters = option->get_snames();
        const std::string value = option->get_type_name();
        help.options.push_back({letters.empty() ? "" : letters[0], option->get_lnames().at(0),
                                is_flag(*option) ? "" : value, option->get_description(), repeats(*option),
                                option->get_group()});
      }
    }
  };
  add_options(*command.parser);
  add_options(root_);
  help.options.push_back({"h", "help", "", root_.get_help_ptr()->get_description(), /*repeats=*/false,
                          help.options.back().group});
  return help;
}

std::vector<CommandHelp> Parser::describe_all() {
  std::vector<CommandHelp> all;
  for (const Command& command : commands_) {
    command.declare(*command.parser);
    all.push_back(describe(command));
  }
  return all;
}

std::string Parser::help(const Words& words) const {
  const Words name = chosen_words();
  // A file named -h, from a glob, must not turn a verification into a success.
  if (words.size() !=
      name.size() + static_cast<size_t>(std::count_if(words.begin(), words.end(), is_help_flag))) {
    reject("--help takes no other arguments");
  }
  if (const Command* command = chosen()) return help_text(describe(*command));
  std::vector<CommandHelp> all;
  all.reserve(commands_.size());
  for (const Command& command : commands_) all.push_back(describe(command));
  return overview(all, name.empty() ? "" : name[0] + " ");
}

Invocation Parser::parse(Words words) {
  const auto is_secret = [](const std::string& word) { return scan_for_keys(as_bytes(word)).secret; };
  if (std::any_of(words.begin(), words.end(), is_secret)) {
    throw Error(Errc::kUsage, "an argument holds the text of a secret key, which other processes can see",
                "give the key's path with -k, or its text in PQSIG_SECRET_KEY");
  }
  if (words == Words{"--version"}) return {{}, nullptr, version_text()};
  if (!words.empty() && words[0] == "help") words[0] = "--help";
  try {
    const Words safe = shielded(words);
    root_.parse(Words(safe.rbegin(), safe.rend()));
  } catch (const CLI::CallForHelp&) {
    reject_leftovers();
    return {{}, nullptr, help(words)};
  } catch (const CLI::ArgumentMismatch&) {
    reject_miscount(words);
  } catch (const CLI::ParseError& error) {
    reject_leftovers();
    reject(error.what());
  }
  const Command* command = chosen();
  if (command == nullptr)
    reject(chosen_words().empty() ? "no command given"
                                  : in_quotes(chosen_words()[0]) + " needs a subcommand");
  return {common_, command->run, ""};
}

bool asks_for_json(const Words& words) {
  const auto end = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), end, "--json") != end;
}

}  // namespace pqsig::app
