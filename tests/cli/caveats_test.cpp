// OK never says more than was checked: what it leaves out fails, or is a warning that -q does not silence.
#include "cli/shell.h"

namespace pqsig::test {
namespace {

// Checks the warning in the text under -q, and in JSON.
void passes_with_warning(const Shell& shell, const std::string& command, const std::string& warning) {
  CAPTURE(command);
  CHECK(contains(shell.ok("pqsig -q " + command).err, warning));
  const std::vector<std::string> listed =
      shell.ok("pqsig --json " + command).json()["results"].at(0)["warnings"].texts();
  REQUIRE(listed.size() == 1);
  CHECK(contains(listed[0], warning));
}

void passes_silently(const Shell& shell, const std::string& command) {
  CAPTURE(command);
  const Outcome outcome = shell.ok("pqsig --json " + command);
  CHECK(outcome.err.empty());
  CHECK(outcome.json()["results"].at(0)["warnings"].items().empty());
}

}  // namespace

TEST_CASE("a link that leaves the signed content draws a warning", "[cli][caveats]") {
  const Shell shell;
  shell.ok("echo weights > blob");
  for (const std::string links : {"ln -s ../blob snap/w", "ln -s $PWD/blob snap/w", "ln -s ../snap/a snap/w",
                                  "ln -s . snap/here; ln -s here/../blob snap/w", "ln -s .. snap/w"}) {
    shell.ok("rm -rf snap; mkdir snap; touch snap/a; " + links);
    passes_with_warning(shell, "sign -k k.key snap", "outside the signed tree: 'w'");
    passes_with_warning(shell, "verify -p k.pub snap", "outside the signed tree: 'w'");
  }
  shell.ok("rm snap/w; mkdir snap/sub; ln -s ../a snap/sub/w; ln -s loop snap/loop");
  passes_silently(shell, "sign -k k.key snap");
  passes_silently(shell, "verify -p k.pub snap");
  passes_with_warning(shell, "verify -p k.pub --exclude a snap", "'sub/w'");
}

TEST_CASE("following links signs the files behind them", "[cli][caveats]") {
  const Shell shell;
  shell.ok("echo weights > blob; mkdir snap; ln -s ../blob snap/w");
  passes_silently(shell, "sign -k k.key --follow-links snap");
  passes_silently(shell, "verify -p k.pub --follow-links snap");
  shell.expect(1, "pqsig verify -p k.pub snap", "--follow-links");
  shell.ok("mkdir upload; cp -RL snap snap.pqsig upload; pqsig verify -p k.pub upload/snap");
  shell.ok("echo poison > blob");
  CHECK(shell.verifies_as("modified", "-p k.pub --follow-links snap")["modified"].texts() ==
        std::vector<std::string>{"w"});
  // A link to a folder stays a link.
  shell.ok("mkdir far; ln -s ../far snap/d");
  passes_with_warning(shell, "sign -k k.key --follow-links snap", "'d'");
  shell.expect(2, "ln -s ../snap.pqsig snap/own; pqsig sign -k k.key --follow-links snap",
               "is one of the inputs");
}

TEST_CASE("a signed name that was not checked is shown", "[cli][caveats]") {
  const Shell shell;
  shell.ok(
      "mkdir app-1.0; echo old > app-1.0/bin; pqsig sign -k k.key app-1.0 f;"
      "mv app-1.0 app-2.0; mv app-1.0.pqsig app-2.0.pqsig; cp f g; cp f.pqsig g.pqsig");
  for (const auto& [arguments, name] :
       std::vector<std::pair<std::string, std::string>>{{"app-2.0", "app-1.0"},
                                                        {"-s app-2.0.pqsig app-2.0/bin", "app-1.0"},
                                                        {"--any-name g", "f"},
                                                        {"-s f.pqsig - < f", "f"}}) {
    passes_with_warning(shell, "verify -p k.pub " + arguments,
                        "signed as '" + name + "', and that name was not checked");
    shell.ok("pqsig verify -p k.pub " + arguments, "name: " + name + " (not checked)");
    CHECK_FALSE(shell.verifies_as("ok", "-p k.pub " + arguments)["signers"].at(0)["name_checked"].boolean());
  }
  CHECK(shell.verifies_as("ok", "-p k.pub f")["signers"].at(0)["name_checked"].boolean());
}

TEST_CASE("a tree's name can be demanded, for the whole or for one entry", "[cli][caveats]") {
  const Shell shell;
  shell.ok("mkdir dist; echo app > dist/app.tgz; pqsig sign -k k.key --name v1 dist; pqsig sign -k k.key f");
  for (const std::string what :
       {"dist", "-s dist.pqsig dist/app.tgz", "-s dist.pqsig --name app.tgz - < dist/app.tgz"}) {
    passes_silently(shell, "verify -p k.pub --tree-name v1 " + what);
    shell.verifies_as("wrong-name", "-p k.pub --tree-name v2 " + what);
  }
  shell.verifies_as("wrong-name", "-p k.pub --tree-name f f");
  shell.fails_with("usage", "verify -p k.pub --tree-name v1 --any-name dist");
}

TEST_CASE("a tree that changes behind the verifier is exit 2", "[cli][caveats]") {
  const Shell shell;
  for (const std::string change : {"echo other > t/a", "touch t/new", "rm t/a", "touch t/sub/new",
                                   "ln -sfn b t/link", "mv t u; cp -a u t"}) {
    shell.ok(
        "rm -rf t u; mkdir -p t/sub; echo first > t/a; seq 9 > t/z; ln -s a t/link; touch -hd 2020-01-01 t "
        "t/*; pqsig sign -k k.key t");
    shell.expect(2, "FAULT_FILE=t/z FAULT_ON_READ='" + change + "' faulty pqsig verify -j 1 -p k.pub t",
                 "changed while it was read");
  }
}

TEST_CASE("a closed stream is exit 2 under every name", "[cli][caveats]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f; ln -s /dev/stdin alias");
  for (const std::string name :
       {"-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "/dev/../dev/stdin", "alias"}) {
    shell.expect(2, "pqsig sign -k k.key -o s " + name + " <&-");
    shell.expect(2, "pqsig verify -p k.pub --revoked " + name + " f <&-");
  }
  CHECK_FALSE(shell.exists("s"));
  for (const std::string output :
       {"/dev/stderr f 2>&-", "/dev/fd/2 f 2>&-", "/dev/stdout f >&-", "/dev/stdin f <&-"})
    shell.expect(2, "pqsig sign -q -k k.key -o " + output);
}

TEST_CASE("a signer hidden in a revocation list's comment draws a warning", "[cli][caveats]") {
  const Shell shell;
  shell.ok("pqsig keygen -o a; pqsig sign -k k.key f; printf '%s # old laptop' $(fingerprint a.pub) > r");
  passes_silently(shell, "verify -p k.pub --revoked r f");
  shell.ok("fingerprint k.pub | tr a-f A-F >> r");
  passes_with_warning(shell, "verify -p k.pub --revoked r f", "inside a comment");
}

TEST_CASE("a threshold that one file meets draws a warning", "[cli][caveats]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -o k2; mkdir team; cat k.pub k2.pub > team/one.pub; pqsig sign -k k.key f; pqsig sign -k "
      "k2.key --append f");
  passes_with_warning(shell, "verify -p team --threshold 2 f", "from one file");
  passes_silently(shell, "verify -p k.pub -p k2.pub --threshold 2 f");
}

TEST_CASE("a pattern means the same in every environment", "[cli][caveats]") {
  const Shell shell;
  shell.ok("mkdir d; touch d/a d/b; pqsig sign -k k.key d; echo changed > d/a");
  for (const std::string setting : {"", "POSIXLY_CORRECT=1", "LC_ALL=C.UTF-8"}) {
    shell.expect(1, setting + " pqsig verify -p k.pub --exclude '[^a]' d", "modified: a");
    shell.ok(setting + " pqsig verify -p k.pub --exclude '[^b]' d");
  }
}

TEST_CASE("excluding everything draws a warning", "[cli][caveats]") {
  const Shell shell;
  shell.ok("mkdir d; cp f d; pqsig sign -k k.key d");
  passes_with_warning(shell, "verify -p k.pub --exclude '*' d", "nothing was checked");
}

TEST_CASE("missing files can be ignored, but not all of them", "[cli][caveats]") {
  const Shell shell;
  shell.ok("mkdir d; echo 1 > d/a; echo 2 > d/b; echo 3 > d/c; pqsig sign -k k.key d; rm d/c");
  shell.expect(1, "pqsig verify -p k.pub d", "--ignore-missing");
  passes_with_warning(shell, "verify -p k.pub --ignore-missing d", "only 2 of the 3");
  shell.ok("pqsig verify -p k.pub --ignore-missing d", "2 checked, 1 missing");
  CHECK(shell.verifies_as("ok", "-p k.pub --ignore-missing d")["checked"].integer() == 2);
  for (const std::string change : {"touch d/new", "rm d/new; echo x > d/a", "rm d/a d/b"}) {
    shell.ok(change);
    shell.verifies_as("modified", "-p k.pub --ignore-missing d");
  }
}

TEST_CASE("a tree that holds a temporary file draws a warning", "[cli][caveats]") {
  const Shell shell;
  shell.expect(
      137, "mkdir d; FAULT_DENY=unnamed-files FAULT_KILL_AT=1 faulty pqsig keygen --no-passphrase -o d/n");
  passes_with_warning(shell, "sign -k k.key d", "1 temporary file");
  passes_with_warning(shell, "verify -p k.pub d", "1 temporary file");
}

}  // namespace pqsig::test
