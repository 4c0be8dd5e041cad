// The rules that hold for every command.
#include "cli/shell.h"
#include "pqsig/version.h"

namespace pqsig::test {

TEST_CASE("no argument is ever ignored", "[cli]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f; mkdir d");
  const std::string verify = "verify -p k.pub ";
  const std::string sign = "sign -k k.key ";
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"", "no command given"},
      {"frobnicate", "unknown command 'frobnicate'"},
      {verify + "--exclude --threshold=2 f", "--exclude is given no value"},
      {sign + "--comment --append f", "--comment is given no value"},
      {"sign -k /dev/fd/3 -o s /dev/fd/3 3< <(cat k.key)", "only one input may use this pipe"},
      {"raw", "'raw' needs a subcommand"},
      {verify, "PATH is required"},
      {verify + "--frob f", "unknown option '--frob'"},
      {verify + "f ''", "PATH is given no value"},
      {verify + "-s f.pqsig -s f.pqsig f", "--signature is given more than once"},
      {verify + "--context '' f", "--context is given no value"},
      {verify + "--context= f f", "--context is given no value"},
      {"verify -p '' -p k.pub f", "--public-key is given no value"},
      {verify + "f --name", "--name is given no value"},
      {verify + "--any-name=false f", "--any-name takes no value"},
      {verify + "--name f --any-name f", "--name excludes --any-name"},
      {verify + "--threshold 0 f", "from 1 to 4294967295, not '0'"},
      {verify + "--threshold -1 f", "not '-1'"},
      {verify + "--threshold 1x f", "not '1x'"},
      {verify + "--fingerprint abcd f", "needs all 64 hex digits"},
      {verify + "--at soon f", "'soon' is not a time"},
      {verify + "-j 0 f", "from 1 to 1024"},
      {verify + "-q -v f", "--quiet excludes --verbose"},
      {verify + "-h", "--help takes no other arguments"},
      {"verify -h f", "--help takes no other arguments"},
      {verify + "-", "stdin: has no name"},
      {verify + ".", ".: has no name"},
      {"verify -p - -s f.pqsig -", "only one input may use stdin"},
      {sign, "missing PATH"},
      {sign + "-k k.key f", "--key is given more than once"},
      {sign + "-o s f d", "several paths cannot share"},
      {sign + "--name n f d", "several paths cannot share"},
      {sign + "--hash md5 f", "unknown hash 'md5'"},
      {sign + "-o - f", "--json cannot be used where stdout carries data"},
      {sign + "-", "--json cannot be used where stdout carries data"},
      {sign + "--exclude x f", "no PATH is one"},
      {sign + "--comment $'a\\rb' f", "the comment holds a control character"},
      {sign + ".", ".: has no name"},
      {sign + "--passphrase-file /dev/stdin -o s -", "only one input may use stdin"},
      {"keygen extra", "unexpected argument 'extra'"},
      {"keygen -o d/", "cannot be the start of two file names"},
      {"keygen -o -", "cannot be the start of two file names"},
      {"keygen --no-passphrase --passphrase-file f", "--passphrase-file excludes --no-passphrase"},
      {"schemes a b", "unexpected argument 'b'"},
      {"pubkey k.key", "unexpected argument 'k.key'"},
      {"passwd -k -", "cannot rewrite stdin"},
      {"raw pubkey -a stern-1 -k f", "--json cannot be used with raw"},
      {"identify prove -k k.key", "--json cannot be used where stdout carries data"},
      {"identify verify -p k.pub", "COMMAND is required"},
      {"bench --csv", "--json excludes --csv"},
      {"bench --paper nobody", "'nobody'"},
      {"bench --seconds nan", "needs a number of seconds"},
      {"bench --paper roy -a emle-1", "paper"},
  };
  for (const auto& [arguments, cause] : refusals) {
    shell.fails_with("usage", arguments, cause);
  }
}

TEST_CASE("odd file names are taken as they are", "[cli]") {
  const Shell shell;
  const std::string names = "'[a,b]' '{}' ++ verify 'two words' -- --help -- --context=";
  shell.ok("touch " + names + "; pqsig sign -k k.key " + names);
  CHECK(shell.ok("pqsig -j 1 verify --json -p k.pub " + names).json()["results"].items().size() == 8);
  CHECK(shell.exists("[a,b].pqsig"));
}

TEST_CASE("values and operands arrive byte for byte", "[cli]") {
  const Shell shell;
  for (const std::string value :
       {"[[aabb]]", "[a,b]", "[]", "{}", "%%", "++", "\"q\"", "a=b", "verify", "0x10"}) {
    for (const char* joint : {" ", "="}) {
      shell.ok(std::string("pqsig sign -k k.key f --force --context") + joint + "'" + value + "'");
      CHECK(shell.ok("pqsig inspect --json f.pqsig").json()["items"].at(0)["context"].text() == value);
    }
    shell.ok("v='" + value + R"('; touch "$v"; pqsig sign -k k.key "$v"; pqsig verify -p k.pub "$v")",
             value + ": OK");
    shell.expect(1, "v='" + value + R"('; fingerprint k.pub > "$v"; pqsig verify -p k.pub --revoked "$v" f)",
                 "revoked-key");
  }
  shell.ok("pqsig sign -k k.key --force --comment=--append f; pqsig verify -p k.pub f", "comment: --append");
  shell.expect(2, "pqsig verify -p k.pub f -- -q", "-q: FAILED");
  shell.expect(1, "pqsig verify -p k.pub --threshold 010 f", "of the 10 needed");
  for (const char* arguments : {"sign -k k.key --comment -- f f", "keygen -o n -- -q", "keygen keygen",
                                "raw bench", "verify -p k.pub f sign --help"}) {
    shell.fails_with("usage", arguments);
  }
  shell.expect(2, "pqsig sign -k k.key -k k.key f", "--key is given more than once");
  CHECK_FALSE(
      contains(shell.expect(2, "pqsig sign --passphrase=hunter2 f", "unknown option").err, "hunter2"));
}

TEST_CASE("only the common options may stand before a command's name", "[cli]") {
  const Shell shell;
  shell.ok("cp f g; cp f verify; pqsig -qj 1 sign -k k.key verify; pqsig -j 1 verify -p k.pub verify",
           "verify: OK");
  for (const char* arguments :
       {"--key=k.key sign g", "-kk.key sign g", "--context sign verify -k k.key g",
        "--comment sign f g -k k.key", "-qo sign verify -k k.key g", "raw -o keygen sign -a ed25519"}) {
    shell.fails_with("usage", arguments, "before the command's name");
  }
  for (const char* arguments : {"--frob verify -p k.pub verify", "-h verify -p k.pub verify",
                                "f verify -p k.pub verify", "-- verify -p k.pub verify"}) {
    shell.fails_with("usage", arguments);
  }
  CHECK_FALSE(shell.exists("g.pqsig"));
  CHECK_FALSE(shell.exists("sign.pk"));
  CHECK_FALSE(
      contains(shell.expect(2, "pqsig --passphrase hunter2 sign f", "unknown option").err, "hunter2"));
}

TEST_CASE("a value joined to its letter may look like an option", "[cli]") {
  const Shell shell;
  for (const std::string name : {"-v", "--json", "--name=x"}) {
    shell.ok("pqsig sign -k k.key -qo" + name + " f; pqsig verify -p k.pub -s" + name + " f", "f: OK");
    CHECK(shell.exists(name));
  }
  for (const char* arguments : {"sign -k k.key -qo -v f", "verify -p k.pub --allow-insecure= f"}) {
    shell.fails_with("usage", arguments);
  }
}

TEST_CASE("exit 2 outranks exit 1 and one bad path stops no other", "[cli]") {
  const Shell shell;
  shell.expect(2, "cp f g; pqsig sign -k k.key absent f g", "absent");
  shell.write("g", "tampered");
  CHECK(contains(shell.expect(1, "pqsig verify -p k.pub f g", "f: OK").out, "g: FAILED"));
  shell.expect(1, "pqsig verify -p k.pub g f", "f: OK");
  shell.expect(2, "pqsig verify -p k.pub absent g f", "f: OK");
}

TEST_CASE("results go to stdout and quiet keeps only failures and data", "[cli]") {
  const Shell shell;
  CHECK(shell.ok("pqsig sign -k k.key f", shell.fingerprint("k.pub")).err.empty());
  const Outcome silent =
      shell.ok("pqsig keygen -q -o j; pqsig sign -q -k j.key f; pqsig verify -q -p j.pub f");
  CHECK((silent.out + silent.err).empty());
  CHECK(starts_with(shell.expect(1, "pqsig verify -q -p k.pub --context c f").out, "f: FAILED"));
  CHECK(shell.ok("pqsig pubkey -q -k k.key").out == shell.read("k.pub"));
  CHECK(contains(shell.ok("pqsig verify -v -p j.pub f").err, "trusted: "));
  CHECK(shell.ok("pqsig --version").out == "pqsig " + std::string(version()) + "\n");
}

TEST_CASE("names and comments cannot drive the terminal", "[cli]") {
  const Shell shell;
  shell.ok(R"(mv f $'a\e[2K\rb\xff'; pqsig sign -k k.key --comment $'x\xe2\x80\xaey' a*)");
  for (const char* command : {"verify -p k.pub a*", "inspect a*.pqsig", "verify --json -p k.pub a*",
                              "sign -k a*.pqsig k.pub", "verify -p k.pub -s a*.pqsig --name z a*$'\\xff'"}) {
    const Outcome outcome = shell.run(std::string("pqsig ") + command);
    CAPTURE(command, outcome.out, outcome.err);
    CHECK(contains(outcome.out + outcome.err, "\\xff"));
    CHECK((outcome.out + outcome.err).find_first_of("\x1b\r\xff\xe2") == std::string::npos);
  }
}

TEST_CASE("colour and progress appear only on a terminal", "[cli]") {
  const Shell shell;
  const std::string slow = "{ sleep 1; head -c 99999 /dev/zero; } | pqsig sign -k k.key --any-name -o s - ";
  CHECK(contains(shell.run_on_terminal(slow).screen, "MiB/s"));
  CHECK(shell.ok(slow).err.empty());
  shell.ok("head -c 999999 /dev/zero > f; pqsig sign -k k.key f");
  const std::string verify = "pqsig verify -p k.pub f";
  CHECK(contains(shell.run_on_terminal("FAULT_FILE=f FAULT_ON_READ='sleep 0.3' faulty " + verify).screen,
                 "s left"));
  CHECK(contains(shell.run_on_terminal(verify).screen, "\x1b[1;32mOK"));
  CHECK(contains(shell.run_on_terminal("NO_COLOR=1 " + verify).screen, "f: OK"));
}

TEST_CASE("PQSIG_BACKEND turns vector code off", "[cli]") {
  const Shell shell;
  shell.ok("PQSIG_BACKEND=portable pqsig sign -v -k k.key f; pqsig verify -p k.pub f", "portable kernels");
  shell.expect(2, "PQSIG_BACKEND= pqsig verify -p k.pub f", "PQSIG_BACKEND is set but empty");
  shell.expect(2, "PQSIG_BACKEND=fast pqsig verify -p k.pub f", "PQSIG_BACKEND");
}

TEST_CASE("weak and broken schemes need the flag and warn once", "[cli]") {
  const Shell shell;
  shell.fails_with("insecure-scheme", "keygen -a emle-1 -o b");
  CHECK_FALSE(shell.exists("b.key"));
  shell.ok("pqsig keygen -a STERN-n620 -o w --allow-insecure; cp f g", "weak");
  shell.fails_with("insecure-scheme", "sign -k w.key f");
  shell.fails_with("insecure-scheme", "identify verify -p w.pub -- true");
  shell.expect(2, "pqsig identify prove -k w.key", "--allow-insecure");
  shell.expect(2, "pqsig raw keygen -a rainbow-80 -o r", "published attack");
  for (const char* command : {"sign -k w.key", "verify -p w.pub"}) {
    const std::string warnings = shell.ok(std::string("pqsig ") + command + " --allow-insecure f g").err;
    CHECK(contains(warnings, "warning: stern-n620 is weak"));
    CHECK(warnings.find('\n') == warnings.size() - 1);
  }
  shell.verifies_as("insecure-scheme", "-p w.pub f");
  shell.ok("pqsig pubkey -k w.key; pqsig inspect w.key; pqsig passwd -k w.key --no-passphrase");
  shell.expect(2, "pqsig keygen -a sterm-1", "did you mean stern-1?");
}

}  // namespace pqsig::test
