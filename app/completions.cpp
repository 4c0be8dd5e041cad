// Shell completions, made from the same tables as the parser.
#include <map>

#include "base/strings.h"
#include "console.h"
#include "pqsig/registry.h"

namespace pqsig::app {
namespace {

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.insert(options.end(), common_options().begin(), common_options().end());
  return options;
}

// The words that an option's value can be; empty if it is free.
std::string choices_for(const Option& option) {
  const std::string_view name = option.name;
  if (name == "hash") return "sha256 sha512 sha256-tree";
  if (name == "paper") return "roy alaoui circulant pqsigrm emle";
  std::string names;
  if (name == "scheme") {
    for (const Scheme* scheme : all_schemes()) names.append(names.empty() ? "" : " ").append(scheme->name);
  }
  return names;
}

// The words that may follow "pqsig" (under the key "") and each group such as "pqsig raw".
std::map<std::string, std::string> next_words() {
  std::map<std::string, std::string> words;
  for (const Command& command : all_commands()) {
    const size_t space = command.name.find(' ');
    const std::string first = command.name.substr(0, space);
    if (words.count(first) == 0) words[""] += first + " ";
    if (space != std::string::npos) words[first] += command.name.substr(space + 1) + " ";
  }
  return words;
}

std::string bash_script() {
  std::string script = R"(_pqsig() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
  case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
)";
  for (const auto& [group, words] : next_words()) {
    script.append("    '").append(group).append(" ') choices='").append(words).append("' ;;\n");
  }
  for (const Command& command : all_commands()) {
    std::string names;
    script += "    '" + command.name + " '*)\n      case $previous in\n";
    for (const Option& option : options_of(command)) {
      const std::string letter = option.letter == 0 ? "" : std::string{'-', option.letter};
      names += letter + (letter.empty() ? "--" : " --") + option.name + " ";
      if (const std::string choices = choices_for(option); !choices.empty()) {
        script += "        " + letter + (letter.empty() ? "--" : " | --") + option.name;
        script += ") choices='" + choices + "' ;;\n";
      }
    }
    script += "        *) [[ $current == -* ]] && choices='" + names + "' ;;\n      esac ;;\n";
  }
  return script + R"(  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _pqsig pqsig
)";
}

std::string zsh_script() {
  std::string script = "#compdef pqsig\n\ncase \"${words[2,CURRENT-1]} \" in\n";
  for (const auto& [group, words] : next_words()) {
    script.append("  '").append(group).append(" ') compadd ").append(words).append(";;\n");
  }
  for (const Command& command : all_commands()) {
    script += "  '" + command.name + " '*)\n    _arguments -s -S \\\n";
    for (const Option& option : options_of(command)) {
      std::string tail = std::string("[") + option.help + "]";
      if (option.value != nullptr) {
        const std::string choices = choices_for(option);
        tail += std::string(":") + option.name + ":" + (choices.empty() ? "_files" : "(" + choices + ")");
      }
      const std::string head = option.repeats ? "      '*-" : "      '-";
      if (option.letter != 0) script.append(head).append(1, option.letter).append(tail).append("' \\\n");
      script.append(head).append("-").append(option.name).append(tail).append("' \\\n");
    }
    script += "      '*:file:_files' ;;\n";
  }
  return script + "esac\n";
}

std::string fish_script() {
  std::string script = R"(function __pqsig_after
    set -l typed (commandline -opc)
    string match -q -- "$argv[1]" "$typed[2..-1] "
end
)";
  const auto after = [](const std::string& pattern) {
    return "complete -c pqsig -n '__pqsig_after \"" + pattern + "\"'";
  };
  for (const auto& [group, words] : next_words()) {
    script.append(after(group + " ")).append(" -f -a '").append(words).append("'\n");
  }
  for (const Command& command : all_commands()) {
    for (const Option& option : options_of(command)) {
      script += after(command.name + " *") + " -l " + option.name;
      if (option.letter != 0) script += std::string(" -s ") + option.letter;
      const std::string choices = choices_for(option);
      if (option.value != nullptr) script += choices.empty() ? " -r" : " -x -a '" + choices + "'";
      script += std::string(" -d '") + option.help + "'\n";
    }
  }
  return script;
}

int run(const Arguments& arguments) {
  console::reserve_stdout();
  const std::string& shell = arguments.operands[0];
  if (shell != "bash" && shell != "zsh" && shell != "fish") {
    throw Error(Errc::kUsage, "unknown shell " + in_quotes(shell), "choose bash, zsh or fish");
  }
  console::data(as_bytes(shell == "bash" ? bash_script() : shell == "zsh" ? zsh_script() : fish_script()));
  return kExitOk;
}

}  // namespace

Command completions_command() {
  return {"completions",
          {"SHELL", 1, 1},
          "Print the completion script for bash, zsh or fish",
          {},
          {"source <(pqsig completions bash)"},
          run};
}

}  // namespace pqsig::app
