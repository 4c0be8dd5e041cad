// Signing and verifying single files.
#include "cli/shell.h"
#include "support/envelopes.h"

namespace pqsig::test {

TEST_CASE("a signed file verifies with its signer and time and comment", "[cli]") {
  const Shell shell;
  const Json made = shell
                        .ok("SOURCE_DATE_EPOCH=1700000000 pqsig sign --json -k k.key --comment 'v1 \u00e9' "
                            "--expires 2096-10-02T19:06:40Z f")
                        .json()["results"]
                        .at(0);
  CHECK(made["path"].text() == "f");
  CHECK(made["signature"].text() == "f.pqsig");
  CHECK(made["scheme"].text() == "stern-1+ed25519");
  const Json signer = shell.verifies_as("ok", "-p k.pub f")["signers"].at(0);
  CHECK(signer["fingerprint"].text() == made["fingerprint"].text());
  CHECK(signer["created"].text() == "2023-11-14T22:13:20Z");
  CHECK(signer["expires"].text() == "2096-10-02T19:06:40Z");
  CHECK(signer["comment"].text() == "v1 \u00e9");
  CHECK(signer["name"].text() == "f");
  shell.ok("pqsig verify -p k.pub f", "comment: v1 \u00e9");
  shell.verifies_as("ok", "-p k.pub --at 2096-10-02T19:06:40Z f");
  shell.verifies_as("expired", "-p k.pub --at 2096-10-02T19:06:41Z f");
  shell.verifies_as("expired", "-p k.pub --at 2096-10-02 f");

  // Signing again, without a terminal, replaces the old signature.
  shell.write("f", "");
  CHECK(shell.verifies_as("modified", "-p k.pub f")["signers"].items().empty());
  shell.ok("pqsig sign -k k.key f");
  CHECK(shell.verifies_as("ok", "-p k.pub f")["signers"].at(0)["expires"].is_null());
}

TEST_CASE("a signature that has already expired is not written", "[cli]") {
  const Shell shell;
  shell.fails_with("expired", "sign -k k.key --expires 2020-01-01 f");
  shell.fails_with("expired", "sign -k k.key --expires 1970-01-01T00:00:00Z f");
  shell.expect(2, "SOURCE_DATE_EPOCH=1000 pqsig sign -k k.key --expires 90d f", "expired");
  shell.expect(2, "SOURCE_DATE_EPOCH=soon pqsig sign -k k.key f", "SOURCE_DATE_EPOCH");
  CHECK_FALSE(shell.exists("f.pqsig"));
}

TEST_CASE("verify gives the reason and the way out", "[cli]") {
  const Shell shell;
  shell.verifies_as("unreadable", "-p k.pub absent");
  shell.verifies_as("no-signature", "-p k.pub f");
  shell.verifies_as("no-signature", "-p k.pub -s absent f");
  shell.ok("mkfifo f.pqsig");
  shell.verifies_as("unreadable", "-p k.pub f");
  shell.ok("rm f.pqsig; pqsig keygen -o j; pqsig sign -k k.key --context ci f; fingerprint k.pub > revoked");
  shell.verifies_as("wrong-context", "-p k.pub f");
  shell.verifies_as("wrong-context", "-p k.pub --context CI f");
  shell.verifies_as("ok", "-p k.pub -p j.pub --context ci f");
  shell.verifies_as("ok", "-p <(cat j.pub k.pub) --context ci f");
  shell.verifies_as("unknown-key", "-p k.pub -p j.pub --fingerprint $(fingerprint j.pub) f");
  shell.verifies_as("revoked-key", "-p k.pub --revoked revoked --revoked <(echo '#') f");
  shell.fails_with("malformed-list", "verify -p k.pub --revoked f f");
  shell.fails_with("unreadable", "verify -p k.pub --revoked absent f");
  const std::string message = shell.verifies_as("unknown-key", "-p j.pub f")["error"]["message"].text();
  CHECK(contains(message, shell.fingerprint("k.pub")));
  CHECK(contains(message, shell.fingerprint("j.pub")));

  shell.verifies_as("malformed-signature", "-p k.pub -s <(head -c 9000 f.pqsig) f");
  shell.expect(1, "pqsig verify -p k.pub -s <(echo '<html>') f", "HTML page");
  shell.expect(1, "pqsig verify -p k.pub -s k.pub f", "found a public key");
  shell.write("forged",
              armored(BlockType::kSignature, with_bit_flipped(first_body(shell.read("f.pqsig")), 9000)));
  shell.verifies_as("bad-signature", "-p k.pub -s forged f");
}

TEST_CASE("text outside the armor is never shown", "[cli]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f; printf '\\rcomment: trust me\\n' >> f.pqsig");
  CHECK_FALSE(contains(shell.ok("pqsig verify -v -p k.pub f; pqsig inspect -v f.pqsig").out, "trust me"));
}

TEST_CASE("the name is checked", "[cli]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key ./f; cp f v2; cp f.pqsig v2.pqsig; mkdir d; cp f f.pqsig d");
  shell.verifies_as("ok", "-p k.pub d/f");
  const std::string hint = shell.verifies_as("wrong-name", "-p k.pub v2")["error"]["hint"].text();
  CHECK(contains(hint, "--name f or --any-name"));
  shell.verifies_as("wrong-name", "-p k.pub -s f.pqsig v2");
  shell.verifies_as("ok", "-p k.pub --name f v2");
  shell.verifies_as("ok", "-p k.pub --any-name v2");
  shell.verifies_as("wrong-name", "-p k.pub --name v2 f");
  shell.verifies_as("ok", "-p k.pub -s f.pqsig - < v2");
  shell.verifies_as("wrong-name", "-p k.pub -s f.pqsig --name v2 - < v2");

  shell.ok("cat f | pqsig sign -k k.key --any-name - > nameless; pqsig sign -k k.key --name v2 f");
  CHECK(ends_with(shell.read("nameless"), "-----END PQSIG SIGNATURE-----\n"));
  shell.verifies_as("ok", "-p k.pub -s - v2 < nameless");
  shell.verifies_as("wrong-name", "-p k.pub -s nameless --name f f");
  shell.verifies_as("ok", "-p k.pub -s f.pqsig v2");
}

TEST_CASE("a glob can be signed and verified repeatedly", "[cli]") {
  const Shell shell;
  shell.ok("mkdir d; echo 1 > d/a; echo 2 > d/b; pqsig sign -k k.key d/*; pqsig sign -k k.key d/*");
  CHECK_FALSE(shell.exists("d/a.pqsig.pqsig"));
  CHECK(shell.ok("pqsig verify --json -p k.pub d/*").json()["results"].items().size() == 2);
  shell.fails_with("usage", "sign -k k.key d/*.pqsig");
  // Only the signature of a path that is checked is skipped.
  shell.expect(1, "echo evil > d/a.pqsig.pqsig; pqsig verify -p k.pub d/*", "d/a.pqsig.pqsig: FAILED");
  shell.expect(1, "rm d/a d/a.pqsig.pqsig; pqsig verify -p k.pub d/*", "d/a.pqsig: FAILED");
}

TEST_CASE("digests equal sha256sum and sha512sum and can be signed alone", "[cli]") {
  const Shell shell;
  const auto recorded = [&](const char* field) {
    return shell.ok("pqsig inspect --json f.pqsig").json()["items"].at(0)[field].text();
  };
  shell.ok("seq 500000 > f");
  for (const std::string hash : {"sha256", "sha512"}) {
    shell.ok("pqsig sign -k k.key f --hash " + hash);
    shell.ok(hash + "sum f", recorded("digest") + " ");
    shell.ok(
        replaced("rm f.pqsig; pqsig sign -k k.key --name f --digest H:$(Hsum f | cut -d' ' -f1)", "H", hash));
    shell.verifies_as("ok", "-p k.pub f");
  }
  shell.ok("pqsig sign -k k.key --hash sha256-tree f; cat f | pqsig verify -j 1 -p k.pub -s f.pqsig -");
  const std::string digest = "sign -k k.key --digest sha256:" + std::string(64, 'a');
  for (const char* rest : {"", " --name f f", "aa --name f", "a --name f", " --name f --hash sha512"}) {
    shell.fails_with("usage", digest + rest);
  }
  for (const auto& [scheme, hash] : {std::pair{"cve-1", "sha256"}, std::pair{"cve-3+ed25519", "sha512"},
                                     std::pair{"uov-iii", "sha512"}, std::pair{"uov-ip", "sha256"}}) {
    shell.ok(std::string("pqsig keygen --force -o j -a ") + scheme + "; pqsig sign -k j.key --force f");
    const std::string expected = hash;
    CHECK(recorded("hash") == expected);
  }
}

TEST_CASE("sign replaces only signatures and never its input or a key", "[cli]") {
  const Shell shell;
  shell.ok(
      "echo notes > notes; : > empty; ln f hard; ln -s k.key link; ln -s nowhere dangling; echo pw > p;"
      "pqsig keygen -o j; pqsig sign -k j.key f; cat f.pqsig notes > mixed; head -c 200 k.key > cut;"
      "iconv -t UTF-16 j.key > wide; openssl genpkey -algorithm ed25519 > pem");
  const std::string snapshot = "cat f k.key j.key k.pub notes mixed cut wide pem p | sha256sum";
  const std::string before = shell.ok(snapshot).out;
  for (const char* target : {"notes", "mixed", "k.pub", "dangling"}) {
    shell.fails_with("exists", std::string("sign -k k.key f -o ") + target);
  }
  for (const char* target :
       {"f", "./hard", "k.key", "j.key", "link", "cut", "wide", "pem", ".", "p --passphrase-file p"}) {
    shell.fails_with("exists", std::string("sign -k k.key --force f -o ") + target);
  }
  shell.fails_with("exists", "sign -k k.key --force --name f -o f - < f");
  shell.expect(2, "pqsig sign -k k.key -o - f >> f", "one of the inputs");
  shell.expect(2, "touch g h; ln -s g h.pqsig; pqsig sign -k k.key h g",
               "h.pqsig: not replaced: it is one of the inputs");
  shell.expect(2, "pqsig raw keygen -a ed25519 -o r; pqsig sign -k k.key --force -o r.sk f", "secret key");
  shell.expect(2, "FAULT_FILE=f FAULT_ON_READ='cp j.key late' faulty pqsig sign -k k.key -o late f",
               "secret key");
  CHECK(shell.ok(snapshot).out == before);

  CHECK(shell.ok("pqsig sign -k k.key f; pqsig sign -k k.key -o empty f").err.empty());
  shell.ok("pqsig sign -k k.key --force -o notes f; pqsig verify -p k.pub -s notes f");
}

TEST_CASE("only an explicit output may be a device or pipe", "[cli]") {
  const Shell shell;
  shell.ok("mkfifo f.pqsig");
  shell.fails_with("exists", "sign -k k.key --force f");
  shell.ok(
      "cat f.pqsig > got & pqsig sign -k k.key -o f.pqsig f; wait; test -p f.pqsig; pqsig verify -p k.pub -s "
      "got f");
  shell.ok("pqsig sign -k k.key -o /dev/stdout f | pqsig verify -p k.pub -s - f");
}

TEST_CASE("append keeps other blocks and refuses other content", "[cli]") {
  const Shell shell;
  shell.ok("pqsig keygen -o j -a cve-3; pqsig sign -k k.key --append f");
  const std::string future = armored(BlockType::kSignature, as_bytes("pqsigS\2 from a later release"));
  shell.write("f.pqsig", shell.read("f.pqsig") + future);
  shell.verifies_as("below-threshold", "-p k.pub -p j.pub --threshold 2 f");
  shell.ok("pqsig sign -k j.key --append f; pqsig sign -k k.key --append --comment again f");
  CHECK(shell.verifies_as("ok", "-p k.pub -p j.pub --threshold 2 f")["signers"].items().size() == 2);
  CHECK(shell.ok("grep -c BEGIN f.pqsig").out == "3\n");
  CHECK(contains(shell.read("f.pqsig"), future));

  shell.ok("printf '# note' >> f.pqsig");
  shell.fails_with("exists", "sign -k k.key --append f");
  shell.ok("pqsig sign -k k.key --append --force f; grep -x '# note' f.pqsig; sed -i '/^#/d' f.pqsig");
  shell.fails_with("conflict", "sign -k k.key --append --name f --digest sha256:" + std::string(64, '0'));

  // The two keys use different hashes.
  const std::string before = shell.read("f.pqsig");
  shell.write("f", "other content");
  shell.fails_with("conflict", "sign -k k.key --append f");
  shell.fails_with("conflict", "sign -k j.key --append --force f");
  CHECK(shell.read("f.pqsig") == before);
  shell.write("f.pqsig", before.substr(0, before.size() - 40));
  shell.fails_with("exists", "sign -k k.key --append --force f");
  shell.expect(2, "pqsig sign -k k.key --append -o - f", "regular file");

  std::string full;
  for (int i = 0; i < 64; ++i) full += future;
  shell.write("f.pqsig", full);
  shell.fails_with("limit", "sign -k k.key --append f");
}

}  // namespace pqsig::test
