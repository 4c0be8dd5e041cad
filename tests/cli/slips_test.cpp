// Ordinary input is taken, and an ordinary slip gets a message that names it.
#include "cli/openssh.h"

namespace pqsig::test {

TEST_CASE("keys survive the encodings that secret stores need", "[cli]") {
  const Shell shell;
  shell.ok("until grep -q / k.key && grep -q / k.pub; do pqsig keygen -o k --force; done");
  for (const std::string encode :
       {"base64 -w0", "base64", R"(sed -z 's|/|\\/|g; s|\n|\\n|g; s|+|\\u002B|g')"}) {
    CAPTURE(encode);
    shell.ok(encode + " k.key > key; " + encode +
             " k.pub > pub; pqsig pubkey -k key | cmp - k.pub;"
             "PQSIG_SECRET_KEY=$(<key) pqsig sign f; PQSIG_PUBLIC_KEY=$(<pub) pqsig verify f; pqsig verify "
             "-p pub f");
    shell.expect(2, "pqsig sign -k k.key --force -o key f", "holds a secret key");
    const Outcome pasted = shell.expect(2, "pqsig sign -k \"$(<key)\" f", "text of a secret key");
    CHECK_FALSE(contains(pasted.err, shell.read("key").substr(60, 12)));
  }
}

TEST_CASE("inspect takes a folder of keys", "[cli]") {
  const Shell shell;
  shell.ok("mkdir team; cp k.pub team/a.pub; cp k.pub team/b.pub; cp f team");
  const Json items = shell.ok("pqsig inspect --json team").json()["items"];
  REQUIRE(items.items().size() == 2);
  CHECK(items.at(1)["path"].text() == "team/b.pub");
}

TEST_CASE("naming the wrong file says which one to name", "[cli]") {
  const Shell shell;
  shell.ok("sha256sum f > SHA256SUMS; pqsig sign -k k.key f SHA256SUMS");
  shell.expect(1, "pqsig verify -p k.pub f.pqsig", "this is the signature of f");
  shell.expect(1, "pqsig verify -p k.pub -s f f.pqsig", "-s names the signature");
  const Outcome other =
      shell.expect(1, "pqsig verify -p k.pub -s SHA256SUMS.pqsig f", "the signature is for 'SHA256SUMS'");
  CHECK_FALSE(contains(other.err, "download it again"));
  shell.expect(1, "rm f; pqsig verify -p k.pub f*", "f, which is missing");
}

TEST_CASE("names that look alike are shown as bytes", "[cli]") {
  const Shell shell;
  const std::string names = R"(one=$'caf\xc3\xa9' two=$'cafe\xcc\x81'; )";
  shell.ok(names +
           "mkdir d; cp f d/$one; cp f $one; pqsig sign -k k.key d $one; mv d/$one d/$two; cp f $two");
  for (const std::string arguments : {"d", "-s $one.pqsig $two"})
    shell.expect(1, names + "pqsig verify -p k.pub " + arguments, R"('caf\xc3\xa9' and 'cafe\xcc\x81')");
}

TEST_CASE("a key's text or another encoding is named as such", "[cli]") {
  const Shell shell;
  shell.expect(2, "pqsig verify -p \"$(cat k.pub)\" f", "PQSIG_PUBLIC_KEY");
  shell.expect(1, "pqsig sign -k k.key f; gzip f.pqsig; pqsig verify -p k.pub -s f.pqsig.gz f", "gzip");
  shell.ok(
      "openssl genpkey -algorithm ed25519 -outform DER -out e.der; openssl pkey -inform DER -in e.der "
      "-pubout -outform DER -out e.pub.der");
  shell.expect(2, "pqsig raw sign -a ed25519 -k e.der f", "DER");
  shell.expect(2, "pqsig raw verify -a ed25519 -p e.pub.der -s f f", "DER");
}

TEST_CASE("a directory is signed even if it is named like a signature", "[cli]") {
  const Shell shell;
  shell.ok("mkdir -p s/v.pqsig; touch s/a s/v.pqsig/b; pqsig sign -k k.key s/*; pqsig verify -p k.pub s/*",
           "s/v.pqsig: OK");
}

TEST_CASE("a verdict's message is printed once", "[cli]") {
  const Shell shell;
  CHECK(shell.ok("pqsig verify -p k.pub nosuch 2>&1 | grep -c 'No such file' || true").out == "1\n");
}

TEST_CASE("times do not depend on the time zone's leap seconds", "[cli]") {
  const Shell shell;
  shell.ok("export TZ=right/UTC; pqsig sign -k k.key --expires 2999-06-30 f; pqsig verify -p k.pub f",
           "expires: 2999-06-30T23:59:59Z");
}

TEST_CASE("a signature that could not count with the others is not appended", "[cli]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -a ed25519 -o b --no-passphrase; pqsig sign -k k.key --context 'a b' f; cp f.pqsig "
      "before");
  shell.expect(2, "pqsig sign -k b.key --append f", "--context 'a b' and --name f");
  shell.expect(2, "pqsig sign -k b.key --append --context 'a b' --name g f", "--name f");
  shell.ok("cmp f.pqsig before; pqsig sign -k b.key --append --context 'a b' f");
}

TEST_CASE("a key is also shown as ssh-keygen shows it", "[cli][openssh]") {
  const Shell shell;
  if (!has_programs(shell, "ssh-keygen")) return;
  const std::string form =
      shell.ok("ssh-keygen -q -t ed25519 -N '' -f id; ssh-keygen -lf id.pub | cut -d ' ' -f 2").out;
  shell.ok("pqsig import id -o mine --no-passphrase", form);
  shell.ok("pqsig trust add mine id.pub", form);
  shell.ok("ssh-keygen -q -Y sign -n file -f id f; pqsig verify --format ssh --from mine f", form);
}

TEST_CASE("a download that went wrong is named", "[cli]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f");
  shell.expect(1, "pqsig -Y sign -n file -f k.key f; : > f; pqsig verify -p k.pub --format ssh f",
               "it is empty");
  shell.expect(1, "pqsig verify -p k.pub f", "it is empty");
  shell.expect(1, "echo 'version https://git-lfs.github.com/spec/v1' > f; pqsig verify -p k.pub f",
               "git lfs pull");
  shell.expect(1, "printf '\\n<!DOCTYPE html>' | pqsig verify -p k.pub -s f.pqsig -", "an HTML page");
}

TEST_CASE("a tree that only gained files fails and says how to leave them out", "[cli]") {
  const Shell shell;
  shell.ok("mkdir -p d/sub; cp f d/sub; pqsig sign -k k.key d; touch d/{,sub/}{.DS_Store,._f,._g}");
  const std::string options = "--exclude '**/.DS_Store' --exclude '**/._*'";
  CHECK(contains(shell.expect(1, "pqsig verify -p k.pub d", "all signed files match").err, "--exclude GLOB"));
  shell.ok("pqsig verify -p k.pub d " + options);
  CHECK_FALSE(
      contains(shell.expect(1, "echo >> d/sub/f; pqsig verify -p k.pub d").err, "all signed files match"));
}

TEST_CASE("a usage error gives what was meant", "[cli]") {
  const Shell shell;
  shell.expect(2, "pqsig keygen me", "pass -o me");
  shell.expect(2, "pqsig keygen ed25519", "pass -a ed25519");
  shell.expect(2, "pqsig bench 'uov-*'", "pass -a 'uov-*'");
  shell.expect(2, "pqsig pubkey k.key", "pass -k k.key");
  shell.expect(2, "pqsig identify verify -p k.pub -- 'pqsig identify prove'", "the program's name");
  shell.ok("pqsig identify verify -p k.pub --timeout 2m -- pqsig identify prove -k k.key");
  shell.ok("pqsig policy --help", "\n  pqsig policy retire policy.json");
  shell.expect(2, "pqsig verify -k k.pub f", "with -p");
  shell.ok("pqsig sign -k k.key --expires 30m f");
  CHECK_FALSE(contains(shell.expect(1, "pqsig checksums -p k.pub absent.pqsig").err, " -s"));
  shell.expect(1, "pqsig -Y sign -n file -f k.key f; pqsig verify --format ssh -p k.pub --threshold 2 f",
               "with cat");
}

TEST_CASE("the option that a hint gives is one that works", "[cli]") {
  const Shell shell;
  shell.ok("mkdir -p d/sub; cp f d/app; pqsig sign -k k.key --context 'a b' d");
  shell.expect(1, "pqsig verify -p k.pub d", "pass --context 'a b'");
  const std::string verify = "pqsig verify -p k.pub --context 'a b' d ";
  shell.expect(1, verify + "--name v2", "pass --name d ");
  shell.expect(1, "cp f d/sub/app;" + verify, "with --exclude");
  shell.ok(verify + "--name d --exclude sub/app");
}

TEST_CASE("a link does not lend a tree its old name", "[cli]") {
  const Shell shell;
  shell.ok("mkdir v1; cp f v1; pqsig sign -k k.key v1; ln -s v1 v2; cp v1.pqsig v2.pqsig");
  shell.verifies_as("ok", "-p k.pub -s v1.pqsig v1/.");
  shell.verifies_as("wrong-name", "-p k.pub -s v2.pqsig v2/.");
}

}  // namespace pqsig::test
