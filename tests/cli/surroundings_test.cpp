// Outputs, file systems, parents and children that do not behave in the usual way.
#include <cerrno>

#include "cli/openssh.h"

namespace pqsig::test {

TEST_CASE("no output replaces a secret key in DER", "[cli][faults]") {
  const Shell shell;
  shell.ok(R"sh(pqsig sign -k k.key f; openssl genpkey -algorithm ed25519 -outform DER -out plain
    openssl pkcs8 -topk8 -inform DER -in plain -passout pass:word -outform DER -out sealed
    openssl ecparam -name secp384r1 -genkey -noout -outform DER -out curve; { cat plain; echo; } > ended)sh");
  for (const std::string key : {"plain", "sealed", "curve", "ended"}) {
    const std::string before = shell.read(key);
    shell.fails_with("exists", "verify -p k.pub f -o " + key, "secret key");
    shell.fails_with("exists", "sign -k k.key --force f -o " + key, "secret key");
    CHECK(shell.read(key) == before);
  }
  shell.ok("openssl pkey -in plain -pubout -outform DER -out public; pqsig verify -p k.pub -o public f");
  shell.expect(2, "FAULT_FILE=f FAULT_ON_READ='cp plain late' faulty pqsig verify -p k.pub -o late f",
               "secret key");
  CHECK(shell.read("late") == shell.read("plain"));
}

TEST_CASE("no output replaces a file of the trust store", "[cli][faults]") {
  const Shell shell;
  shell.ok(
      R"sh(pqsig sign -k k.key f; pqsig keygen; pqsig keygen -o e; pqsig trust add acme e.pub; pqsig trust revoke e.pub
    ln -s home/.config/pqsig store; echo rules > kept; ln -s "$PWD/kept" store/trusted/acme.policy)sh");
  for (const std::string file : {"store/trusted/acme.pub", "store/revoked", "store/default.pub", "kept"}) {
    shell.fails_with("exists", "verify -p k.pub f -o " + file, "trust store");
    shell.fails_with("exists", "sign -k k.key --force f -o " + file, "trust store");
  }
}

TEST_CASE("a link to an open stream is written through", "[cli][faults]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f; ln -s /dev/stdout so; mkdir d; ln -s ../so d/again; ln -s /dev/fd fds");
  for (const std::string name : {"so", "d/again", "fds/1", "fds/3", "/dev/./stdout", "/dev//fd/3"}) {
    shell.ok("{ echo a; pqsig verify -q -p k.pub -o " + name + " f; echo b; } > log 3>&1");
    CHECK(shell.read("log") == "a\ncontent\nb\n");
  }
}

TEST_CASE("a file system that cannot flush is no failure", "[cli][faults]") {
  const Shell shell;
  const auto answering = [](int cause) { return "FAULT_FSYNC=" + std::to_string(cause) + " faulty pqsig "; };
  for (const int cause : {EINVAL, ENOSYS, ENOTSUP}) {
    shell.ok(answering(cause) + "keygen -a ed25519 --force -o e");
    shell.ok(answering(cause) + "sign -k e.key --force f; pqsig verify -p e.pub f");
  }
  for (const int cause : {EIO, ENOSPC}) shell.expect(2, answering(cause) + "sign -k e.key f", "cannot write");
}

TEST_CASE("resources that OpenSSL lacks let nothing pass", "[cli][openssh]") {
  const Shell shell;
  std::vector<std::string> schemes{"ed25519"};
  if (has_composite()) schemes.insert(schemes.end(), {"ml-dsa-44", "slh-dsa-sha2-128f"});
  for (const std::string& scheme : schemes) {
    // A bare signature holds no digest, so only OpenSSL's answer can refuse the changed file.
    shell.ok("a=" + scheme + R"sh(; pqsig raw keygen --force -a $a -o e; pqsig raw sign -a $a -k e.sk f > bare
      pqsig raw verify -a $a -p e.pk -s bare f; echo >> f
      for n in {1..8}; do
        if FAULT_STARVE_CHECK=$n faulty pqsig raw verify -a $a -p e.pk -s bare f; then exit 1; fi
      done)sh",
             "f: FAILED");
  }
}

TEST_CASE("resources that run out at any point let nothing pass", "[cli]") {
  const Shell shell;
  // OpenSSL can hang if memory runs out while it starts.
  shell.ok(R"sh(for n in {1..8}; do cp f f$n; done; pqsig sign -q -k k.key f?; echo >> f8
    for limit in {16000..32000..200}; do
      if said=$(ulimit -v $limit; timeout 5 pqsig verify -j8 -p k.pub f? 2>&1); then exit 1; fi
      [[ $said != *'f8: OK'* ]]
    done)sh");
}

TEST_CASE("a signing program is done when it exits", "[cli][faults]") {
  const Shell shell;
  shell.write("s", "#!/bin/sh\npqsig raw sign -a ed25519 -k sk.pem -\nsleep 30 &\n");
  shell.ok("chmod +x s; openssl genpkey -algorithm ed25519 -out sk.pem; pqsig import sk.pem -o e");
  shell.ok("timeout 20 pqsig sign -k e.pub --signer ./s f; pqsig verify -p e.pub f");
  shell.ok("timeout 20 env --ignore-signal=CHLD pqsig sign -k e.pub --signer ./s f");
  shell.expect(2, "pqsig sign -k e.pub --signer './s --key 1' f", "in a script");
}

TEST_CASE("a signal leaves no child and no temporary folder", "[cli][openssh]") {
  const Shell shell;
  if (!has_programs(shell, "ssh-keygen")) return;
  shell.ok(R"sh(ssh-keygen -q -t ecdsa -N '' -f id; ssh-keygen -Y sign -n git -f id f; mkdir bin tmp
    env --ignore-signal=CHLD pqsig -Y check-novalidate -n git -s f.sig < f)sh");
  shell.write("bin/ssh-keygen", "#!/bin/sh\ntrap '' TERM\necho $$ > child\nkill $PPID\nexec sleep 30\n");
  for (const std::string call : {"sign -k k.pub --signer bin/ssh-keygen f",
                                 "-Y check-novalidate -n git -s f.sig", "-Y sign -n git -f id f"}) {
    shell.expect(143, "chmod +x bin/*; TMPDIR=$PWD/tmp PATH=$PWD/bin:$PATH pqsig " + call);
    shell.ok("rmdir tmp; mkdir tmp; [[ ! -e /proc/$(<child) ]]");
  }
}

}  // namespace pqsig::test
