// The recipe "A project's whole life", and the one that 0.2.0 gave under that title.
#include "cli/pages.h"
#include "cli/shell.h"

namespace pqsig::test {

TEST_CASE("a sleeper and a job with the first fingerprint verify a project's last release", "[cli][policy]") {
  enum Block { kFirstRelease, kTrustOnce, kRecipient, kJob, kFirstChange };
  const std::vector<std::string> blocks = code_blocks("recipes", "A project's whole life", "sh");
  const auto as = [&](const std::string& user, const std::string& commands) {
    return "(mkdir -p ../" + user + "; cd ../" + user + "; HOME=$PWD\n" + commands + ")\n";
  };
  const auto check = [&](const std::string& release) {
    return "RELEASE=" + release + "\n" + as("sleeper", blocks.at(kRecipient) + "test $? = 0") +
           as("job", blocks.at(kJob));
  };
  std::string script = R"sh(mkdir -p project/site; cd project; touch app-1.{0,1,2,3}.tar.gz
    exec {log}< <(exec python3 -u -m http.server --bind 127.0.0.1 --directory site 0 2>/dev/null)
    trap "kill $!" EXIT
    read -r _ _ _ _ _ port _ <&"$log"
    export no_proxy=127.0.0.1; URL=http://127.0.0.1:$port
)sh";
  script += blocks.at(kFirstRelease) + as("sleeper", blocks.at(kTrustOnce)) + check("app-1.0.tar.gz");
  for (size_t block = kFirstChange; block < blocks.size(); ++block) script += blocks[block];
  for (const std::string version : {"3", "2", "1", "0"}) script += check("app-1." + version + ".tar.gz");
  const Shell shell;
  const Outcome outcome = shell.ok(script, "revoked key");
  CHECK(contains(outcome.out, "app-1.3.tar.gz: OK"));

  shell.ok("pqsig sign -k project/bob.key --context acme/app f");
  shell.expect(1, "HOME=$PWD/sleeper pqsig verify --from acme f", "f: FAILED (revoked-key)");
  shell.verifies_as("revoked-key", "--policy job/policy.json --fingerprint $(fingerprint job/policy.json) f");
}

TEST_CASE("a project that publishes each version as a file can still be followed", "[cli][policy]") {
  const Shell shell;
  shell.ok("touch app-1.{0,1,2,3}.tar.gz; source '" + source_path("tests/fixtures/v1/whole-life.txt") + "'",
           "app-1.3.tar.gz: OK");
  shell.ok("pqsig sign -k bob.key --context acme/app f");
  shell.verifies_as("revoked-key", "--from acme f");
  shell.ok("pqsig policy sign -k carol.key policy.json --after policy-?.json", "it is complete");
  shell.verifies_as("ok", "--policy policy.json --fingerprint $(fingerprint policy-2.json) app-1.3.tar.gz");
}

}  // namespace pqsig::test
