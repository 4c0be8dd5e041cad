// What signing keeps, skips and refuses, where two of its features meet.
#include "cli/shell.h"

namespace pqsig::test {
namespace {

// With the quick keys a and b, and the directory d, which holds x and y.
struct Signers : Shell {
  Signers() {
    ok("for n in a b; do pqsig keygen -a ed25519 -o $n; done; mkdir d; echo 1 > d/x; echo 2 > d/y");
  }

  // The command fails with this text, and leaves the file as it was.
  void keeps(const std::string& file, const std::string& command, const std::string& text) const {
    const std::string before = read(file);
    expect(2, command, text);
    CHECK(read(file) == before);
  }
  int blocks(const std::string& file) const { return std::stoi(ok("grep -c BEGIN " + file).out); }
};

}  // namespace

TEST_CASE("a relative configuration folder is refused", "[cli][signing]") {
  const Signers shell;
  shell.ok("pqsig sign -k a.key f; XDG_CONFIG_HOME=$PWD/.config pqsig trust add planted a.pub");
  for (const std::string setting : {"HOME=. ", "XDG_CONFIG_HOME=.config ", "XDG_CONFIG_HOME='~/.config' "}) {
    for (const char* command : {"verify f", "verify -p a.pub f", "sign -k a.key f", "keygen", "trust list"})
      shell.expect(2, setting + "pqsig " + command, "is a relative path");
  }
  CHECK_FALSE(shell.exists("~"));
  shell.ok("HOME=. XDG_CONFIG_HOME=$PWD/.config pqsig verify f");
}

TEST_CASE("no signature is dated more than a day ahead", "[cli][signing]") {
  const Signers shell;
  const std::string ahead = "SOURCE_DATE_EPOCH=$(($(date +%s) + 90000)) pqsig sign -k a.key ";
  for (const char* what :
       {"f", "d", "--force f", "--name f - < f", "--name f --digest sha256:$(sha256sum < f | cut -c-64)"})
    CHECK(shell.expect(2, ahead + what, "more than a day ahead").out.empty());
  CHECK_FALSE(shell.exists("f.pqsig"));
  shell.ok("SOURCE_DATE_EPOCH=$(($(date +%s) + 80000)) pqsig sign -k a.key f");
  shell.ok(ahead + "--format ssh f");  // It has no date.
}

TEST_CASE("a key's signature in another context goes only on request", "[cli][signing]") {
  const Signers shell;
  for (const std::string path : {"f", "d"}) {
    const std::string sign = "pqsig sign -k a.key " + path;
    const std::string file = path + ".pqsig";
    const std::string under = "-p a.pub " + path + " --context ";
    shell.ok(sign + " --context staging");
    shell.keeps(file, sign + " --context production", "--context staging");
    shell.keeps(file, sign, "--append to keep both");
    shell.ok(sign + " --context production --append");
    CHECK(shell.ok(sign + " --context production;" + sign + " --context staging --append").err.empty());
    CHECK(shell.blocks(file) == 2);
    shell.verifies_as("ok", under + "staging");
    shell.verifies_as("ok", under + "production");
    shell.verifies_as("wrong-context", under + "other");
    shell.ok(sign + " --context other --force -q", "replaced the signature of key");
    shell.verifies_as("wrong-context", under + "staging");
    // One of content that has changed is of no more use.
    shell.ok("echo more | tee -a f d/x;" + sign + " --append", "replaced the signature of key");
    CHECK(shell.blocks(file) == 1);
  }
  shell.ok("pqsig sign -k a.key --format ssh f; pqsig sign -k a.key --format ssh --context file f");
  shell.keeps("f.sig", "pqsig sign -k a.key --format ssh --context git f", "--context file");
  shell.ok("pqsig sign -k a.key --format ssh --context git --force f");
}

TEST_CASE("co-signers sign in two contexts and each key counts once", "[cli][signing]") {
  const Signers shell;
  const std::string both = "-p a.pub -p b.pub --threshold 2 f --context ";
  shell.ok("for n in a b; do pqsig sign -k $n.key --append --context one f; done");
  shell.ok("pqsig sign -k a.key --append --context two f");
  shell.verifies_as("ok", both + "one");
  shell.expect(1, "pqsig verify " + both + "two");
  shell.keeps("f.pqsig", "pqsig sign -k b.key --append --context two --name g f", "another context or name");
  shell.ok("pqsig sign -k b.key --append --context two f");
  shell.verifies_as("ok", both + "two");
}

TEST_CASE("another key's signature stays while all of its entries match", "[cli][signing]") {
  const Signers shell;
  shell.ok("pqsig sign -k b.key --exclude x d");
  CHECK(shell.ok("pqsig sign -q -k a.key d").err.empty());
  shell.verifies_as("ok", "-p b.pub --exclude x d");
  shell.verifies_as("ok", "-p a.pub -p b.pub d");
  shell.verifies_as("ok", "-p a.pub -p b.pub --threshold 2 --exclude x d");
  shell.expect(1, "pqsig verify -p a.pub -p b.pub --threshold 2 d");
  shell.keeps("d.pqsig", "pqsig sign -k a.key --exclude y d", "cannot be compared");

  const std::string report = "d: replaced the signature of key " + shell.fingerprint("b.pub");
  for (const std::string change : {"echo 3 > d/y; pqsig sign", "rm d/y; pqsig sign", "pqsig sign --force"}) {
    shell.ok("pqsig sign -k b.key d");
    CHECK(contains(shell.ok(change + " -q -k a.key d").err, report));
    CHECK(shell.blocks("d.pqsig") == 1);
  }
}

TEST_CASE("appending lists the entries that differ", "[cli][signing]") {
  const Signers shell;
  const std::string append = "pqsig sign -k a.key --append d";
  shell.ok("pqsig sign -k b.key d; touch d/z");
  shell.keeps("d.pqsig", append, "(added: z)");
  shell.keeps("d.pqsig", "echo >> d/x; rm d/y;" + append, "(modified: x, missing: y, added: z)");
  shell.keeps("d.pqsig", "touch d/{10..39};" + append, "added: 27, and 13 more)");
}

TEST_CASE("a path that a pattern matches is not signed", "[cli][signing]") {
  const Signers shell;
  shell.ok("mkdir -p out/sub out/private; touch out/{app,secret.env,sub/a,private/plans}");
  const auto signed_by = [&](const std::string& arguments) {
    const Outcome outcome = shell.ok("find out -name '*.pqsig' -delete; pqsig sign -k a.key " + arguments);
    CHECK(contains(outcome.out, ": not signed, because it is excluded"));
    CHECK(outcome.err.empty());
    return shell.ok("cd out; echo $(find * -name '*.pqsig' | sort)").out;
  };
  for (const char* arguments :
       {"'*.env' out/*", "secret.env out/*", "out/secret.env ./out/*", "'./out/*.env' out/*",
        "'**/secret.env' $PWD/out/*", "$PWD/out/secret.env $PWD/out/*", "'*.env' d/../out/*"}) {
    CAPTURE(arguments);
    CHECK(signed_by(std::string("--exclude ") + arguments) == "app.pqsig private.pqsig sub.pqsig\n");
  }
  CHECK(signed_by("--exclude private/ --exclude '*.env' out/*") == "app.pqsig sub.pqsig\n");
  CHECK(signed_by("--exclude out/private out/*/*") == "sub/a.pqsig\n");
  const Json report = shell.ok("pqsig sign --json -k a.key --exclude '*.env' out/app out/*.env").json();
  CHECK(report["results"].items().size() == 1);
  CHECK(report["excluded"].at(0).text() == "out/secret.env");

  shell.fails_with("usage", "sign -k a.key --exclude '*.env' out/secret.env", "nothing to sign");
  shell.fails_with("usage", "sign -k a.key --exclude private out/private", "nothing to sign");
  CHECK_FALSE(shell.exists("out/private.pqsig"));
  // The way to a path is not its name.
  shell.ok("cd out; pqsig sign -k ../a.key --exclude '.*' ../d ../f; test -e ../d.pqsig -a -e ../f.pqsig");
  shell.ok("pqsig sign -k a.key --exclude '.*' -o here out/.; pqsig sign -k a.key --exclude out out/sub");
}

TEST_CASE("force only replaces what the output holds", "[cli][signing]") {
  const Signers shell;
  shell.ok("pqsig sign -k a.key f; cp k.key d");
  shell.expect(2, "pqsig sign -k a.key --force d", "--with-secret-keys");
  shell.fails_with("secret-in-content", "sign -k k.key --with-secret-keys d");
  shell.ok("for n in a b; do pqsig sign -k $n.key --with-secret-keys d; done");
  shell.verifies_as("ok", "-p a.pub -p b.pub --threshold 2 d");

  for (const std::string option : {"", "--force", "--append"})
    shell.expect(2, "pqsig sign -k a.key f.pqsig " + option, "name the output with -o");
  shell.ok("pqsig sign -k a.key f.pqsig -o counter; pqsig verify -p a.pub -s counter f.pqsig");
  shell.fails_with("usage", "sign -k a.key --force --checksums <(sha256sum d/x) --name d/", "made outside");

  shell.ok("pqsig trust revoke a.pub");
  for (const std::string what : {"f", "--force f", "--force --append f", "--format ssh f", "--name f - < f"})
    shell.keeps("f.pqsig", "pqsig sign -k a.key " + what, "you have revoked");
  shell.expect(2, "pqsig -Y sign -n git -f a.key f", "you have revoked");
}

TEST_CASE("a name is signed without the slash that a shell completes", "[cli][signing]") {
  const Signers shell;
  for (const std::string what : {"d", "--checksums <(cd d; sha256sum x y)"}) {
    shell.ok("rm -f d.pqsig; pqsig sign -k a.key --name d/ " + what);
    CHECK(shell.verifies_as("ok", "-p a.pub d")["signers"].at(0)["name"].text() == "d");
  }
  shell.fails_with("usage", "sign -k a.key --name ./ d", "is no name");
}

TEST_CASE("no key file replaces a file of the trust store", "[cli][signing]") {
  const Signers shell;
  shell.ok(R"sh(pqsig trust add acme a.pub; ln -s home/.config/pqsig/trusted store
    ln -s "$PWD/b.pub" store/linked.pub; ln store/acme.pub bare.pk; openssl genpkey -algorithm ed25519 -out e.pem
    openssl pkey -in e.pem -pubout -out public.pem)sh");
  for (const std::string command : {"keygen", "import e.pem", "import public.pem"})
    shell.keeps("store/acme.pub", "pqsig " + command + " --force -o store/acme", "trust store");
  CHECK_FALSE(shell.exists("store/acme.key"));
  shell.keeps("b.pub", "pqsig keygen --force -o b", "trust store");
  shell.keeps("bare.pk", "pqsig raw keygen -a ed25519 --force -o bare", "trust store");
  shell.ok("pqsig keygen; pqsig keygen --force");
}

TEST_CASE("a signature file or a key that would not open is not written", "[cli][signing]") {
  const Signers shell;
  shell.ok("pqsig sign -k b.key f; for i in {1..63}; do cat b.pub; done >> f.pqsig");
  shell.keeps("f.pqsig", "pqsig sign -k a.key --append --force f", "would not open");
  shell.verifies_as("ok", "-p b.pub f");
  shell.expect(2, "PQSIG_PASSPHRASE=$(printf %065537d 0) pqsig keygen -o long", "limit");
  CHECK_FALSE(shell.exists("long.key"));
}

TEST_CASE("sign keeps a policy's signatures and history", "[cli][signing]") {
  const Signers shell;
  shell.ok(
      "pqsig policy new -o p.json --context acme a.pub; cp p.json next.json; echo '{\"pqsig_policy\": 1}' > "
      "g");
  for (const std::string what :
       {"a.key p.json", "a.key next.json", "a.key --force p.json", "b.key p.json", "a.key p.json f g"})
    shell.expect(2, "pqsig sign --policy p.json -k " + what, "pqsig policy sign");
  CHECK_FALSE(shell.exists("p.json.pqsig"));
  shell.verifies_as("ok", "--policy p.json g");

  const std::string sign = "pqsig sign --context pqsig-policy p.json -k ";
  shell.ok(sign + "a.key;" + sign + "b.key --append;" + sign + "a.key");
  shell.verifies_as("ok", "--context pqsig-policy -p a.pub -p b.pub --threshold 2 p.json");
  shell.keeps("p.json.pqsig", "pqsig sign -k a.key p.json", "--context pqsig-policy");

  const std::string history =
      "-----BEGIN PQSIG POLICY HISTORY-----\nAAAA\n-----END PQSIG POLICY HISTORY-----\n";
  const std::string signatures = shell.read("p.json.pqsig");
  for (const std::string& text : {history, history + signatures, signatures + history}) {
    shell.write("p.json.pqsig", text);
    for (const std::string& command :
         {sign + "a.key", sign + "k.key --append", std::string("pqsig sign -k a.key -o p.json.pqsig f")})
      shell.keeps("p.json.pqsig", command, "pqsig policy sign");
  }
  shell.ok(sign + "k.key --append --force");
  CHECK(contains(shell.read("p.json.pqsig"), history));
  shell.ok(sign + "a.key --force");
  CHECK(shell.blocks("p.json.pqsig") == 1);
  shell.ok("rm p.json.pqsig; pqsig policy sign -k a.key p.json");
  for (const char* option : {"", " --append"})
    shell.keeps("p.json.pqsig", sign + "a.key" + option, "pqsig policy sign");
}

}  // namespace pqsig::test
