// Signing and copying lose nothing and leak nothing.
#include "cli/openssh.h"
#include "support/envelopes.h"

namespace pqsig::test {

TEST_CASE("signing again keeps other keys' signatures of the same content", "[cli][leaks]") {
  const Shell shell;
  shell.ok("pqsig keygen -o k2; mkdir d; cp f d");
  for (const std::string path : {"f", "d"}) {
    const std::string both = "-p k.pub -p k2.pub --threshold 2 " + path;
    shell.ok("pqsig sign -k k2.key --hash sha512 " + path + "; pqsig sign -k k.key " + path);
    shell.verifies_as("ok", both);
    shell.ok("pqsig sign -k k.key --force " + path,
             "replaced the signature of key " + shell.fingerprint("k2.pub"));
    shell.verifies_as("below-threshold", both);
    shell.ok("echo more | tee -a f d/f; pqsig sign -k k2.key " + path);
    shell.verifies_as("unknown-key", "-p k.pub " + path);
  }
  shell.ok("pqsig sign -k k2.key f; pqsig sign -k k.key --name f -o f.pqsig - < f");
  shell.verifies_as("ok", "-p k.pub -p k2.pub --threshold 2 f");
}

TEST_CASE("a signature that can be neither kept nor compared stops the signing", "[cli][leaks]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -a ed25519 -o e; pqsig keygen -a ed25519 -o e2; pqsig sign -k e2.key --format ssh f;"
      "pqsig sign -k e2.key --hash sha512 f");
  shell.write("future", armored(BlockType::kSignature, as_bytes("pqsigS\2 from a later release")));
  const std::string before = shell.ok("cat f.sig f.pqsig future").out;
  const std::vector<std::string> signings{"--format ssh f", "-o future f",
                                          "--name f --digest sha256:$(sha256sum < f | cut -c-64)"};
  for (const std::string& arguments : signings)
    shell.expect(2, "pqsig sign -k e.key " + arguments, "--force");
  shell.expect(2, "pqsig -Y sign -n file -f e.key f", "not replaced");
  CHECK(shell.ok("cat f.sig f.pqsig future").out == before);
  for (const std::string& arguments : signings) shell.ok("pqsig sign -k e.key --force " + arguments);
}

TEST_CASE("another view of the same tree drops no signature", "[cli][leaks]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -o k2; mkdir d; cp f d/a; cp f d/b; ln -s a d/link; pqsig sign -k k2.key d;"
      "(cd d; sha256sum a b) > list");
  for (const std::string view : {"--follow-links d", "--exclude b d", "--checksums list --name d"})
    shell.fails_with("conflict", "sign -k k.key " + view, "cannot be compared");
  shell.ok("pqsig sign -k k2.key --checksums list --name d -o listed");
  shell.ok("pqsig sign -k k.key -o listed d; pqsig verify -p k2.pub -s listed --exclude link d");
  shell.ok("pqsig verify -p k2.pub d; echo >> d/a; pqsig sign -k k.key --exclude b d",
           "replaced the signature");
}

TEST_CASE("no output replaces a secret key in any wrapping", "[cli][leaks]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -a uov-iii -o big; openssl genpkey -algorithm ed25519 -out e.pem; pqsig sign -k k.key f");
  for (const std::string wrap :
       {"cat big.pub big.key", "echo KEY=$(base64 -w0 k.key)", "base64 -w0 e.pem",
        "openssl pkey -in e.pem -outform DER | base64",
        "openssl pkcs8 -topk8 -in e.pem -v1 PBE-SHA1-3DES -passout pass:word -outform DER",
        "openssl pkcs12 -export -nocerts -inkey e.pem -passout pass:word"}) {
    shell.ok(wrap + " > held");
    shell.fails_with("exists", "verify -p k.pub -o held f", "holds a secret key");
    shell.fails_with("exists", "sign -k k.key --force -o held f", "holds a secret key");
  }
}

TEST_CASE("no child inherits a secret key or a passphrase", "[cli][leaks][openssh]") {
  const Shell shell;
  if (!has_programs(shell, "ssh-keygen")) return;
  shell.write("bin/ssh-keygen", "#!/bin/sh\nenv > seen\n");
  shell.ok("chmod +x bin/*; ssh-keygen -q -t ecdsa -N '' -f id; ssh-keygen -Y sign -n git -f id f");
  for (const std::string command :
       {"sign -k k.pub --signer ssh-keygen f", "identify verify -p k.pub -- ssh-keygen",
        "-Y sign -n git -f id f", "-Y check-novalidate -n git -s f.sig < f"}) {
    CAPTURE(command);
    shell.run(
        "rm -f seen; PATH=$PWD/bin:$PATH OTHER=kept PQSIG_SECRET_KEY=$(<k.key) PQSIG_PASSPHRASE=word pqsig " +
        command);
    CHECK(contains(shell.read("seen"), "OTHER=kept"));
    CHECK_FALSE(contains(shell.read("seen"), "PQSIG_"));
  }
}

TEST_CASE("a verified copy never widens access", "[cli][leaks]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f");
  const std::string copy = "pqsig verify -q -p k.pub -s f.pqsig -o out ";
  for (const std::string setting : {"", "FAULT_DENY=unnamed-files faulty "}) {
    const auto mode_after = [&](const std::string& start, const std::string& source) {
      return shell.ok("rm -f out; " + start + ";" + setting + copy + source + "; stat -c %a out").out;
    };
    CHECK(mode_after("chmod 600 f", "f") == "600\n");
    CHECK(mode_after("chmod 600 f", "- < f") == "600\n");
    CHECK(mode_after("chmod 777 f", "f") == "755\n");
    CHECK(mode_after("chmod 644 f; umask 077", "f") == "600\n");
    CHECK(mode_after("chmod 644 f; touch out; chmod 640 out", "f") == "640\n");
    CHECK(mode_after("chmod 600 f; touch out", "f") == "600\n");
  }
}

TEST_CASE("a replaced file keeps its access list and gains none", "[cli][leaks]") {
  const Shell shell;
  if (shell.run("setfacl -m u:1234:rw k.pub").status != 0)
    return report_skip("it needs setfacl, and access lists");
  shell.ok(
      "pqsig sign -k k.key f; mkdir d; touch d/listed d/plain; chmod 600 d/listed; chmod 640 d/plain;"
      "setfacl -m u:1234:rw d/listed; setfacl -d -m u:4321:r d");
  for (const std::string file : {"d/listed", "d/plain"}) {
    const std::string before = shell.ok("getfacl " + file).out;
    CHECK(shell.ok("pqsig verify -q -p k.pub f -o " + file + "; getfacl " + file).out == before);
  }
}

TEST_CASE("a tree that holds a secret is not signed", "[cli][leaks]") {
  const Shell shell;
  shell.ok(
      "openssl genpkey -algorithm ed25519 -out e.pem; pqsig import e.pem -o e; echo word > pass;"
      "pqsig keygen -o locked --passphrase-file pass");
  for (const auto& [planting, key] : std::vector<std::pair<std::string, std::string>>{
           {"cp k.key d/sub", "d/sub/k.key"},
           {"cp k.key d/copy", "k.key --with-secret-keys"},
           {"base64 k.key > d/wrapped", "k.key"},
           {"ln -s ../k.key d/link", "k.key --follow-links"},
           {"cp e.pem d", "e.key"},
           {"cp e.key d", "k.key"},
           {"echo KEY=$(base64 -w0 k.key) > d/.env", "k.key --with-secret-keys"},
           {"sed 's/^/# /' k.key > d/notes", "k.key"},
           {"{ cat k.key; seq 9000; } > d/log", "k.key --with-secret-keys"},
           {"{ cat e.key; seq 9000; } > d/log", "k.key"},
           {"cp pass d", "locked.key --passphrase-file - < d/pass"},
           {"cp pass d", "locked.key --passphrase-file d/pass"},
           {"touch d/sub/.pqsig-1-0.tmp", "k.key"}}) {
    shell.ok("rm -rf d; mkdir -p d/sub; cp f d; " + planting);
    shell.fails_with("secret-in-content", "sign d -k " + key);
    CHECK_FALSE(shell.exists("d.pqsig"));
  }
  for (const std::string file : {"k.key", "e.key", "d/sub/.pqsig-1-0.tmp"})
    shell.fails_with("secret-in-content", "sign -k k.key " + file);
  shell.ok("rm -r d/sub; cp e.pem k.pub d; head -n 1 k.key > d/notes; pqsig sign -k k.key d");
  shell.ok("cp e.key k.key d; pqsig sign -k k.key --with-secret-keys --exclude k.key d");
}

TEST_CASE("a pattern leaves out what its writer meant", "[cli][leaks]") {
  const Shell shell;
  shell.ok("mkdir -p m/private; touch m/private/plans m/a");
  for (const std::string pattern :
       {"private", "private/", "./private", "./private//", "'*/'", "'**/private'"}) {
    CHECK(shell.ok("pqsig sign -k k.key m --exclude " + pattern).err.empty());
    CHECK_FALSE(contains(shell.ok("pqsig inspect -v m.pqsig").out, "plans"));
    shell.verifies_as("ok", "-p k.pub m --exclude " + pattern);
  }
  for (const std::string pattern : {"m/private", "./m/private", "$PWD/m/private", "/private", "private/."})
    shell.expect(2, "pqsig sign -k k.key m --exclude " + pattern, "pass --exclude private");
  shell.fails_with("usage", "sign -k k.key m --exclude ../m/private", "matches nothing");
  shell.ok("pqsig sign -k k.key m --exclude a/", "matched nothing");
  shell.verifies_as("modified", "-p k.pub m --exclude a/ $(echo changed > m/a)");
}

TEST_CASE("chosen random bytes that could give a key away need the flag", "[cli][leaks]") {
  const Shell shell;
  for (const std::string scheme : {"sdith3-fast", "sdith3-short+ed25519"}) {
    const std::string sign = "pqsig raw sign -k r.sk f -a " + scheme + " --random " + std::string(64, '0');
    shell.ok("pqsig raw keygen --force -o r -a " + scheme);
    CHECK(shell.expect(2, sign, "--allow-insecure").out.empty());
    shell.ok(sign + " --allow-insecure > s; pqsig raw verify -p r.pk -s s f -a " + scheme);
  }
}

TEST_CASE("a key that others can read or that is not encrypted is reported", "[cli][leaks]") {
  const Shell shell;
  shell.ok("chmod 644 k.key; pqsig sign -q -k k.key f", "others can read");
  CHECK_FALSE(shell.ok("pqsig keygen --json -o plain").json()["encrypted"].boolean());
  CHECK(shell.ok("pqsig keygen --json -o locked --passphrase-file f").json()["encrypted"].boolean());
}

}  // namespace pqsig::test
