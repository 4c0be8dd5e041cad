// Which entry, name, date and holders a verdict rests on.
#include "cli/shell.h"

namespace pqsig::test {

TEST_CASE("a path through the tree's folder must be the entry exactly", "[cli][verdict]") {
  const Shell shell;
  shell.ok(R"sh(mkdir -p dist/bin Downloads; cp f dist/run; cp f dist/bin/app; pqsig sign -k k.key dist
    mkdir -p dist/hooks/{bin,dist}; cp f Downloads/run; cp dist.pqsig other.pqsig
    for copy in hooks/run hooks/bin/app hooks/dist/run; do cp f dist/$copy; done)sh");
  const std::string verify = "-p k.pub -s dist.pqsig ";
  for (const std::string path : {"dist/run", "./dist//bin/./app", "$PWD/dist/bin/app", "Downloads/run"})
    shell.verifies_as("ok", verify + path);
  for (const std::string path : {"dist/hooks/run", "dist/hooks/bin/app", "dist/hooks/dist/run",
                                 "$PWD/dist/hooks/run", "--any-name dist/hooks/run"})
    shell.verifies_as("not-listed", verify + path);
  shell.verifies_as("not-listed", "-p k.pub -s other.pqsig --tree-name dist dist/hooks/run");
  shell.verifies_as("ok", verify + "--name run dist/hooks/run");

  const std::string inside = "cd dist; pqsig verify -p ../k.pub -s ../dist.pqsig ";
  shell.ok(inside + "run bin/app ../Downloads/run");
  shell.expect(1, inside + "hooks/run", "no entry for 'hooks/run'");
  shell.expect(1, inside + "hooks/dist/run", "no entry for 'hooks/dist/run'");
  shell.expect(1, "cd dist/hooks/dist; pqsig verify -p ../../../k.pub -s ../../../dist.pqsig run",
               "no entry for");
  shell.ok(
      "mkdir -p up/dist; cp -r dist dist.pqsig up/dist; pqsig verify -p k.pub -s up/dist/dist.pqsig "
      "up/dist/dist/run");
  const std::string deeper = "cd dist/hooks/bin; pqsig verify -p ../../../k.pub -s ../../../dist.pqsig ";
  shell.expect(1, deeper + "../run", "no entry for 'hooks/run'");
  shell.expect(1, deeper + "app", "no entry for 'hooks/bin/app'");
  shell.ok(deeper + "../../run ../../bin/app ../../../Downloads/run");
  shell.expect(1, "mv dist other; pqsig verify -p k.pub -s other.pqsig --any-name other/hooks/run",
               "not-listed");
}

TEST_CASE("a final slash is no part of an expected name", "[cli][verdict]") {
  const Shell shell;
  shell.ok("mkdir d; cp f d; pqsig sign -k k.key d; cp -r d e");
  for (const std::string option : {"--name", "--tree-name"}) {
    shell.verifies_as("ok", "-p k.pub -s d.pqsig e " + option + " d/");
    shell.verifies_as("wrong-name", "-p k.pub -s d.pqsig d " + option + " e/");
    shell.verifies_as("wrong-name", "-p k.pub -s d.pqsig d " + option + " /");
  }
  shell.verifies_as("ok", "-p k.pub -s d.pqsig --tree-name d// f");
}

TEST_CASE("a failure under a policy names the holders who are missing", "[cli][verdict]") {
  const Shell shell;
  shell.ok(R"sh(for name in a b c; do pqsig keygen -a ed25519 -o $name; done
    pqsig policy new -o p.json --context app --threshold 2 a.pub b.pub c.pub; pqsig sign -k k.key --context app f)sh");
  const std::string key = shell.fingerprint("c.pub");
  const std::string verify = "pqsig verify --policy p.json f";
  CHECK_FALSE(contains(shell.expect(1, verify, "the policy needs 2 of 'a', 'b', 'c'").out, key));
  shell.ok("pqsig sign -k b.key --policy p.json --append f");
  CHECK_FALSE(
      contains(shell.expect(1, verify, "signed by 'b'; the policy needs 1 more of 'a', 'c'").out, key));
  shell.expect(1, verify + " -v", key);
}

TEST_CASE("a folder whose closing quotation mark was escaped is named", "[cli][verdict]") {
  const Shell shell;
  shell.ok("mkdir dist; cp f dist; pqsig sign -k k.key dist");
  const std::string hint = R"(write "dist", without the final backslash)";
  for (const std::string words :
       {R"(verify -p k.pub 'dist"')", R"(verify 'dist" -p k.pub')", R"(sign -k k.key 'dist"')"})
    shell.expect(2, "pqsig " + words, hint);
  CHECK_FALSE(contains(shell.expect(2, R"(pqsig verify -p k.pub 'absent"')").err, "backslash"));
  CHECK_FALSE(contains(shell.expect(1, R"(touch 'dist"'; pqsig verify -p k.pub 'dist"')").err, "backslash"));
}

}  // namespace pqsig::test
