// Runs the examples of the README and of the man page's JSON.
#include <sstream>

#include "cli/openssh.h"
#include "support/envelopes.h"

namespace pqsig::test {
namespace {

// What follows each `start`, up to the next one.
std::vector<std::string> parts_from(const std::string& text, const std::string& start) {
  std::vector<std::string> parts;
  for (size_t at = text.find(start); at != std::string::npos;) {
    const size_t next = text.find(start, at + 1);
    parts.push_back(text.substr(at + start.size(), next - at - start.size()));
    at = next;
  }
  return parts;
}

// The names and types in a value, with the first item of each list. Values differ from run to run.
constexpr const char* kPrintShape = R"sh(shape() { python3 -c '
import json, sys
def shape(value, name):
    if isinstance(value, dict):
        return {key: shape(item, key) for key, item in value.items() if not key.endswith("_percent")}
    if isinstance(value, list):
        return [shape(item, name) for item in value[:1]]
    return value if name == "ok" else type(value).__name__.replace("float", "int")
print(shape(json.load(sys.stdin), ""))'; }
)sh";

}  // namespace

TEST_CASE("each example of JSON in the man page has the fields that its command prints", "[cli]") {
  const Shell shell;
  if (!has_programs(shell, "ssh-keygen ssh-agent python3")) return;
  const std::string page = replaced(read_text(source_path("man/pqsig.1")), "\\-", "-");
  const std::vector<std::string> examples = parts_from(page, "\n.B pqsig --json ");
  CHECK(examples.size() > 20);
  std::string script =
      kWithAgent + kPrintShape + "mkdir d; cp f d; ssh-keygen -q -t ed25519 -N '' -f id_ed25519\n";
  for (const std::string& example : examples) {
    const std::string command = example.substr(0, example.find('\n'));
    const std::string shown = parts_from(example.substr(0, example.find("\n.fi")), "\n.nf\n").at(0);
    script += "pqsig --json " + command + " > printed || test $? = 1\nshape > shown <<'END'\n" + shown +
              "\nEND\nshape < printed | diff shown -\n";
  }
  shell.ok(script);
}

TEST_CASE("the README's commands sign and verify", "[cli]") {
  std::string script = "touch app.tar.gz app-1.0.tar.gz; mkdir dist; cp f dist\n";
  std::istringstream readme(read_text(source_path("README.md")));
  bool is_shell = false;
  for (std::string line; std::getline(readme, line);) {
    if (starts_with(line, "```")) is_shell = line == "```sh";
    if (is_shell && contains(line, "pqsig ") && !starts_with(line, "pqsig bench")) script += line + "\n";
  }
  const Outcome outcome = Shell().ok(script, "app.tar.gz: OK");
  CHECK(contains(outcome.out, "app-1.0.tar.gz: OK"));
}

}  // namespace pqsig::test
