// Every source of a passphrase gives the same bytes.
#include "cli/shell.h"
#include "pqsig/keys.h"

namespace pqsig::test {

TEST_CASE("a final line end is no part of a passphrase", "[cli]") {
  const Shell shell;
  shell.ok("printf pw > bare; printf 'pw\\r' > cr");
  for (const std::string making : {"PQSIG_PASSPHRASE=$'pw\\n' pqsig keygen -o n --force",
                                   "PQSIG_PASSPHRASE=$'pw\\r\\n' pqsig keygen -o n --force",
                                   "pqsig keygen -o n --force --passphrase-file cr",
                                   "cp k.key n.key; pqsig passwd -k n.key --new-passphrase-file cr"}) {
    shell.ok(making + "; pqsig pubkey -k n.key --passphrase-file bare");
  }
  shell.ok("PQSIG_PASSPHRASE=$'pw\\n' pqsig pubkey -k n.key; pqsig pubkey -k n.key --passphrase-file cr");
}

TEST_CASE("a key that was sealed with a line end still opens", "[cli]") {
  const Shell shell;
  const SecretKey key = SecretKey::generate();
  shell.write("lf.key", as_text(key.armor(as_bytes("pw\n"))));
  shell.write("cr.key", as_text(key.armor(as_bytes("pw\r"))));
  shell.ok(
      "PQSIG_PASSPHRASE=$'pw\\n' pqsig pubkey -k lf.key; printf 'pw\\r' | pqsig pubkey -k cr.key "
      "--passphrase-file -");
}

TEST_CASE("a new passphrase that nobody could type is refused", "[cli]") {
  const Shell shell;
  const std::string before = shell.read("k.key");
  for (const std::string bytes : {"p\\0w\\0", "p\\rw", "\\r"}) {
    shell.ok("printf '" + bytes + "' > p");
    shell.fails_with("passphrase", "keygen -o n --passphrase-file p");
    shell.fails_with("passphrase", "passwd -k k.key --new-passphrase-file p");
  }
  shell.expect(2, "PQSIG_PASSPHRASE=$'p\\nw' pqsig keygen -o n", "line end");
  CHECK_FALSE(shell.exists("n.key"));
  CHECK(shell.read("k.key") == before);
}

TEST_CASE("a wrong passphrase with accents says how they can differ", "[cli]") {
  const Shell shell;
  shell.expect(2,
               "PQSIG_PASSPHRASE=$'caf\\xc3\\xa9' pqsig keygen -o n; PQSIG_PASSPHRASE=$'cafe\\xcc\\x81' "
               "pqsig pubkey -k n.key",
               "two ways");
}

TEST_CASE("the prompt comes after the paths are checked, and gives three tries", "[cli]") {
  const Shell shell;
  shell.ok("PQSIG_PASSPHRASE=pw pqsig keygen -o n");
  const TerminalOutcome missing = shell.run_on_terminal("pqsig sign -k n.key nosuch");
  CHECK(missing.status == 2);
  CHECK(contains(missing.screen, "nosuch"));
  CHECK_FALSE(contains(missing.screen, "Passphrase"));
  for (const auto& [third, status] : {std::pair{"pw\n", 0}, std::pair{"c\n", 2}}) {
    CHECK(shell
              .run_on_terminal("pqsig sign -k n.key f",
                               {{"Passphrase", "a\n"}, {"Try again", "b\n"}, {"Try again", third}})
              .status == status);
  }
}

TEST_CASE("an OpenSSL without the algorithms is named as the cause", "[cli]") {
  const Shell shell;
  const Outcome outcome =
      shell.expect(2, "FAULT_DENY=scrypt faulty pqsig keygen -o n --passphrase-file f", "lacks scrypt");
  CHECK_FALSE(contains(outcome.err, "memory"));
  shell.write(
      "fips.cnf",
      "openssl_conf = init\n[init]\nalg_section = algorithms\n[algorithms]\ndefault_properties = fips=yes\n");
  for (const std::string command :
       {"keygen -o n --passphrase-file f", "keygen -a stern-1 -o n", "sign -k k.key f"})
    shell.expect(2, "OPENSSL_CONF=fips.cnf pqsig " + command, "FIPS mode");
}

}  // namespace pqsig::test
