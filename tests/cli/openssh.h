// What the tests against OpenSSH and git share. scripts/check-openssh.sh runs them with two versions of each.
#pragma once

#include <cstdlib>

#include "cli/shell.h"
#include "pqsig/schemes/standard.h"

namespace pqsig::test {

// Starts a real agent, which ends with the script.
inline const std::string kWithAgent = R"sh(
  eval "$(ssh-agent -s -a "$PWD/agent-$$")" > /dev/null
  trap 'kill $SSH_AGENT_PID' EXIT
)sh";

inline bool is_required(std::string_view level) {
  const char* required = std::getenv("REQUIRE_TOOLS");
  return required != nullptr && (required == level || level == "system");
}

// If not, the test is reported as skipped and should return.
inline bool has_programs(const Shell& shell, const std::string& names) {
  const bool found = shell.run("for name in " + names + "; do command -v $name; done").status == 0;
  if (is_required("system")) REQUIRE(found);
  if (!found) report_skip("it needs " + names);
  return found;
}

inline bool has_composite() {
  if (is_required("system")) REQUIRE(SshMlDsa44Ed25519::available());
  return SshMlDsa44Ed25519::available();
}

// Whether both pqsig and the OpenSSH on PATH have the composite, under its old name.
inline bool shares_composite(const Shell& shell) {
  const bool shared = has_composite() && contains(shell.run("ssh -Q key").out, "mldsa44-ed25519@openssh.com");
  if (is_required("newest")) REQUIRE(shared);
  return shared;
}

// For each scheme that the two share, a script's first line: $a is pqsig's name for it, and $t ssh-keygen's.
inline std::vector<std::string> shared_schemes(const Shell& shell) {
  std::vector<std::string> schemes{"a=ed25519 t=ed25519\n"};
  if (shares_composite(shell)) schemes.emplace_back("a=ssh-mldsa44-ed25519 t=mldsa44-ed25519\n");
  return schemes;
}

}  // namespace pqsig::test
