// Keeps the man page, the completions and the recipes true.
#include <set>
#include <sstream>

#include "cli/openssh.h"
#include "support/envelopes.h"

namespace pqsig::test {
namespace {

using Words = std::set<std::string>;

std::vector<std::string> lines_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// From `start` up to the next `end`, or the end of the text.
std::string section(const std::string& text, const std::string& start, const std::string& end) {
  const size_t at = text.find(start);
  CAPTURE(start);
  REQUIRE(at != std::string::npos);
  return text.substr(at + start.size(), text.find(end, at + start.size()) - at - start.size());
}

void add_options(Words& options, const std::string& text) {
  std::istringstream words(replaced(replaced(text, ",", " "), "\"", " "));
  for (std::string word; words >> word;) {
    if (starts_with(word, "-")) options.insert(word);
  }
}

// The overview has one line, "FAMILY ...", for the commands that share a first word.
std::vector<std::string> command_names(const Shell& shell, const std::string& family = "") {
  std::vector<std::string> names;
  for (const std::string& line :
       lines_of(section(shell.ok("pqsig " + family + " --help").out, "[ARGUMENTS]", "\nExamples:"))) {
    if (!starts_with(line, "  ")) continue;
    const std::string name = section(line, "  ", "  ");
    for (const std::string& command :
         ends_with(name, " ...") ? command_names(shell, section(name, "", " ")) : std::vector{name})
      names.push_back(command);
  }
  REQUIRE(names.size() >= (family.empty() ? 14 : 1));
  return names;
}

Words options_in_help(const Shell& shell, const std::string& command) {
  Words options;
  for (const std::string& line : lines_of(shell.ok("pqsig " + command + " --help", "Examples:").out)) {
    if (starts_with(line, "  -")) add_options(options, section(line, "  ", " "));
  }
  return options;
}

std::string man_page() { return replaced(read_text(source_path("man/pqsig.1")), "\\-", "-"); }

// The shell commands of one recipe.
std::string recipe(const std::string& title, const std::string& page = "recipes") {
  std::string script;
  std::string language;
  for (const std::string& line :
       lines_of(section(read_text(source_path("docs/" + page + ".md")), "## " + title, "\n## "))) {
    if (starts_with(line, "```")) {
      language = line.substr(3);
    } else if (language == "sh") {
      script += line + "\n";
    }
  }
  return script;
}

}  // namespace

TEST_CASE("the man page has exactly the options of each command", "[cli]") {
  const Shell shell;
  const std::string page = man_page();
  for (const std::string& command : command_names(shell)) {
    Words documented;
    const std::vector<std::string> lines = lines_of(section(page, ".SH OPTIONS\n", "\n.S") + "\n" +
                                                    section(page, ".SS " + command + "\n", "\n.S"));
    for (size_t i = 1; i < lines.size(); ++i) {
      if (lines[i - 1] == ".TP") add_options(documented, lines[i]);
    }
    CAPTURE(command);
    CHECK(documented == options_in_help(shell, command));
  }
}

TEST_CASE("no line of help passes 80 columns", "[cli]") {
  const Shell shell;
  std::string help = shell.ok("pqsig --help").out;
  for (const std::string& command : command_names(shell))
    help += shell.ok("pqsig " + command + " --help").out;
  for (const std::string& line : lines_of(help)) {
    CAPTURE(line);
    CHECK(line.size() <= 80);
  }
}

TEST_CASE("the man page lists every error code and reason", "[cli]") {
  const std::string page = man_page();
  // A code after the last that is known would be called "internal" too.
  REQUIRE(to_string(static_cast<Errc>(static_cast<int>(Errc::kInternal) + 1)) == "internal");
  for (int code = 0; code <= static_cast<int>(Errc::kInternal); ++code) {
    CHECK(contains(section(page, "The other codes are:", "\n.SH"), to_string(static_cast<Errc>(code))));
  }
  for (int reason = 0; reason <= static_cast<int>(Reason::kOk); ++reason) {
    CHECK(contains(section(page, ".SH REASONS", "\n.SH"), to_string(static_cast<Reason>(reason))));
  }
}

TEST_CASE("the completions offer the options of each command", "[cli]") {
  const Shell shell;
  const auto bash_offers = [&](const std::string& words) {
    const std::vector<std::string> offers = lines_of(
        shell
            .ok("source <(pqsig completions bash); COMP_WORDS=(pqsig " + words +
                R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _pqsig; printf '%s\n' "${COMPREPLY[@]}")")
            .out);
    return Words(offers.begin(), offers.end());
  };
  const std::string zsh = shell.ok("pqsig completions zsh").out;
  const std::string fish = shell.ok("pqsig completions fish").out;
  for (const std::string& command : command_names(shell)) {
    const Words options = options_in_help(shell, command);
    CHECK(bash_offers(command + " -") == options);
    for (const std::string& option : options) {
      CAPTURE(command, option);
      CHECK(contains(section(zsh, "'" + command + " '*)", ";;"), option + "["));
      if (starts_with(option, "--")) CHECK(contains(fish, "\"" + command + " *\"' -l " + option.substr(2)));
    }
  }
  CHECK(bash_offers("p") == Words{"passwd", "policy", "pubkey"});
  CHECK(bash_offers("identify ''") == Words{"prove", "verify"});
  CHECK(bash_offers("keygen -a uov-i") == Words{"uov-iii", "uov-ip"});
}

TEST_CASE("the recipes work as written", "[cli]") {
  const Shell shell;
  const std::string release =
      "cd $(mktemp -d -p .); mkdir dist; echo program > app; tar -czf dist/app-1.2.tar.gz app; rm app\n";
  shell.ok(release + recipe("Several vendors"), "label: vendor");
  shell.ok(release + recipe("Signing without the files"), "app-1.2.tar.gz: OK");
}

TEST_CASE("the recipes for OpenSSH and git and held keys work as written", "[cli][openssh]") {
  const Shell shell;
  if (!has_programs(shell, "git ssh-keygen ssh-agent softhsm2-util pkcs11-tool")) return;
  const auto works = [&](const std::string& setting, const std::string& title, const std::string& text) {
    shell.ok(
        "cd $(mktemp -d -p .); HOME=$PWD; echo program > app.tar.gz\n" + setting + recipe(title, "openssh"),
        text);
  };
  works("", "Importing keys", "BEGIN PUBLIC KEY");
  works("git init -q; git config user.name Tester; git config user.email me@example.org\n", "git",
        "Good \"git\"");
  works("echo directories.tokendir = $PWD > conf; export SOFTHSM2_CONF=$PWD/conf PIN=1234 SO_PIN=5678\n",
        "A PKCS #11 token", "app.tar.gz: OK");
  if (!shares_composite(shell)) return;
  works("", "Shipping both signatures", "Good \"file\"");
  works(kWithAgent, "The agent", "app.tar.gz: OK");
  works("", "A signing program", "app.tar.gz: OK");
}

}  // namespace pqsig::test
