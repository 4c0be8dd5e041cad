// Output fits a terminal, and keeps its full values in a pipe.
#include <sstream>

#include "cli/shell.h"
#include "support/envelopes.h"

namespace pqsig::test {
namespace {

std::string screen_of(const Shell& shell, size_t columns, const std::string& script) {
  const TerminalOutcome outcome =
      shell.run_on_terminal("stty cols " + std::to_string(columns) + "; export TERM=dumb; " + script);
  CAPTURE(script, outcome.screen);
  CHECK(outcome.status == 0);
  std::istringstream lines(replaced(outcome.screen, "\r", ""));
  for (std::string line; std::getline(lines, line);) {
    CAPTURE(line);
    CHECK(line.size() <= columns);
  }
  return outcome.screen;
}

size_t occurrences(const std::string& text, const std::string& part) {
  return (text.size() - replaced(text, part, "").size()) / part.size();
}

}  // namespace

TEST_CASE("every command fits 80 columns", "[cli][terminal]") {
  const Shell shell;
  for (const std::string script :
       {"pqsig keygen --no-passphrase -o n",
        "pqsig keygen -a rainbow-80 --allow-insecure --no-passphrase -o weak",
        "pqsig sign -k k.key --comment \"$(seq -s ' ' 99)\" f", "pqsig verify -p k.pub f",
        "! pqsig verify -p n.pub f", "pqsig inspect k.pub k.key f.pqsig",
        "pqsig trust add acme k.pub; pqsig trust revoke n.pub; pqsig trust list",
        "pqsig verify --from acme -o /dev/null f", "pqsig schemes", "pqsig schemes -v",
        "pqsig bench -a stern-1 --seconds 0",
        "pqsig identify verify -p k.pub -- pqsig identify prove -k k.key", "pqsig --help",
        "for name in keygen sign verify bench 'trust add' passwd; do pqsig $name --help; done"}) {
    CHECK_FALSE(screen_of(shell, 80, script).empty());
  }
  CHECK(contains(screen_of(shell, 50, "pqsig schemes --all"), "broken"));
}

TEST_CASE("a terminal is told the key once, and a pipe each time", "[cli][terminal]") {
  const Shell shell;
  const std::string fingerprint = shell.fingerprint("k.pub");
  shell.ok("touch a{1..8}");
  for (const std::string command : {"pqsig sign -k k.key a?", "pqsig verify -p k.pub a?"}) {
    CHECK(occurrences(screen_of(shell, 80, command), fingerprint) == 1);
    CHECK(occurrences(shell.ok(command).out, fingerprint) == 8);
  }
}

TEST_CASE("a wrapped comment cannot pose as a verdict", "[cli][terminal]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key --comment '" + std::string(68, 'x') + " other: OK' f");
  CHECK(contains(screen_of(shell, 80, "pqsig verify -p k.pub f"), "\n    other: OK"));
}

TEST_CASE("help starts with the four everyday commands", "[cli][terminal]") {
  CHECK(Shell()
            .ok("pqsig --help | awk '/^Commands:/ { on = 1; next } on && !NF { on = 0 } on { print $1 }'")
            .out == "keygen\nsign\nverify\nbench\n");
}

TEST_CASE("keygen warns of a doubled suffix", "[cli][terminal]") {
  const Shell shell;
  CHECK(contains(shell.ok("pqsig keygen --no-passphrase -o z.key").err, "z.key.key"));
  CHECK(shell.exists("z.key.key"));
}

}  // namespace pqsig::test
