// The trust store: labels, --from, the default revocation list, and fingerprints.
#include "cli/shell.h"
#include "pqsig/trust_store.h"

namespace pqsig::test {
namespace {

const std::string kConfig = "home/.config/pqsig";

// Two vendors, of which acme signed f.
struct Vendors : Shell {
  Vendors() {
    ok("pqsig keygen -q --no-passphrase -o k2; pqsig trust add acme k.pub; pqsig trust add other k2.pub; "
       "pqsig sign -k k.key f");
  }
};

}  // namespace

TEST_CASE("a verdict names the label or the file that matched", "[cli][trust]") {
  const Vendors shell;
  shell.ok("pqsig trust remove other; pqsig verify f", "label: acme");
  shell.ok("pqsig verify -p k.pub f", "key file: k.pub");
  const Json signer = shell.verifies_as("ok", "f")["signers"].at(0);
  CHECK(ends_with(signer["key_file"].text(), kConfig + "/trusted/acme.pub"));
  CHECK(signer["label"].text() == "acme");
  CHECK(shell.ok("PQSIG_PUBLIC_KEY=$(<k.pub) pqsig verify --json f")
            .json()["results"]
            .at(0)["signers"]
            .at(0)["key_file"]
            .is_null());
}

TEST_CASE("a store with several holders trusts none until one is chosen", "[cli][trust]") {
  const Vendors shell;
  shell.fails_with("ambiguous-key", "verify f");
  shell.expect(2, "pqsig verify --threshold 2 f", "--from acme or --from other");
  shell.verifies_as("ok", "--fingerprint $(fingerprint k.pub) f");
  shell.verifies_as("ok", "-p " + kConfig + "/trusted f");
  shell.ok("pqsig trust remove other; pqsig verify f; pqsig keygen");
  shell.expect(2, "pqsig verify f", "--from @me or --from acme");
  shell.verifies_as("unknown-key", "--from @me f");
  shell.ok("pqsig sign f; pqsig verify --from @me --from acme --threshold 2 f");
}

TEST_CASE("only the chosen labels are trusted", "[cli][trust]") {
  const Vendors shell;
  shell.verifies_as("ok", "--from acme f");
  shell.verifies_as("ok", "--from other --from acme f");
  shell.verifies_as("unknown-key", "--from other f");
  shell.expect(1, "PQSIG_PUBLIC_KEY=$(<k.pub) pqsig verify --from other f", "unknown-key");
  shell.ok("cp k.pub " + kConfig + "/default.pub; cp k.pub " + kConfig + "/trusted/.hidden.pub");
  shell.verifies_as("unknown-key", "--from other f");
  for (const std::string label : {"nosuch", "../default", "./acme", "../trusted/acme", "'*'", ".hidden",
                                  "acme.pub", "$PWD/k", "default"})
    shell.fails_with("no-key", "verify --from acme --from " + label + " f");
  shell.fails_with("usage", "verify --from '' f");
  shell.fails_with("usage", "verify --from other -p k.pub f");
  shell.fails_with("no-key", "verify --from other --fingerprint $(fingerprint k.pub) f");
  shell.expect(2, "env -u HOME pqsig verify --from acme f", "HOME");
  shell.expect(2, "mkdir " + kConfig + "/trusted/all.pub; cp k.pub " + kConfig +
                      "/trusted/all.pub; pqsig verify --from all f");
}

TEST_CASE("a label is one holder, even alone", "[cli][trust]") {
  const Vendors shell;
  shell.ok("pqsig sign -k k2.key --append f");
  shell.verifies_as("ok", "--from acme --from other --threshold 2 f");
  shell.verifies_as("below-threshold", "--from acme --from acme --threshold 2 f");
  shell.ok("pqsig trust add acme k2.pub --append");
  shell.verifies_as("below-threshold", "--from acme --threshold 2 f");
  shell.verifies_as("below-threshold", "--from acme --from other --threshold 2 f");
}

TEST_CASE("adding to a label that exists needs --append, and keeps its text", "[cli][trust]") {
  const Vendors shell;
  const std::string file = kConfig + "/trusted/acme.pub";
  shell.expect(2, "pqsig trust add acme k2.pub", "--append");
  CHECK(shell.read(file) == shell.read("k.pub"));
  shell.ok("{ cat k.pub; printf '# checked by phone'; } | iconv -t UTF-16 > " + file);
  shell.ok("cat k.pub k2.pub | pqsig trust add acme - --append; pqsig trust add acme k2.pub --append",
           "unchanged");
  CHECK(shell.read(file) == shell.read("k.pub") + "# checked by phone\n" + shell.read("k2.pub"));
}

TEST_CASE("what must not enter the store is refused", "[cli][trust]") {
  const Shell shell;
  for (const std::string& label :
       std::vector<std::string>{"../x", "a/b", ".x", "..", "'a b'", "$'a\\nb'", "$'\\xc3\\xa9'", "x.pub",
                                "-- -x", std::string(65, 'x')})
    shell.fails_with("usage", "trust add " + label + " k.pub");
  shell.ok("cat k.pub k.key > both; base64 both > wrapped; pqsig sign -k k.key f; pqsig keygen -o k2");
  for (const std::string file : {"k.key", "both", "wrapped"}) {
    shell.expect(2, "pqsig trust add a " + file, "secret key");
    shell.expect(2, "pqsig trust revoke " + file, "secret key");
  }
  shell.fails_with("malformed-key", "trust add a f.pqsig");
  shell.expect(2, "pqsig trust add a \"$(<k.pub)\"", "the text of a key");
  shell.fails_with("wrong-key", "trust add a k.pub --fingerprint $(fingerprint k2.pub)");
  shell.fails_with("usage", "trust add a k.pub --fingerprint abcd");
  CHECK_FALSE(shell.exists(kConfig + "/trusted"));
  // A key that came along with the pinned one stays out.
  shell.ok("cat k2.pub k.pub > two; pqsig trust add a two --fingerprint $(fingerprint k.pub)");
  CHECK(shell.read(kConfig + "/trusted/a.pub") == shell.read("k.pub"));
}

TEST_CASE("the store is listed, and a label removed", "[cli][trust]") {
  const Vendors shell;
  shell.ok("pqsig trust revoke k2.pub; pqsig trust list",
           "other  " + shell.fingerprint("k2.pub") + "  stern-1+ed25519, revoked");
  const Json report = shell.ok("pqsig trust list --json").json();
  CHECK(report["keys"].at(0)["label"].text() == "acme");
  CHECK_FALSE(report["keys"].at(0)["revoked"].boolean());
  CHECK(report["keys"].at(1)["revoked"].boolean());
  CHECK(report["revoked"].texts() == std::vector{shell.fingerprint("k2.pub")});
  shell.expect(2, "cp f '" + kConfig + "/trusted/a bad one.pub'; pqsig trust list", "other  ");
  shell.ok("pqsig trust remove 'a bad one'; pqsig trust remove --json acme", "\"acme\"");
  shell.verifies_as("unknown-key", "f");
  shell.fails_with("no-key", "trust remove acme");
  shell.fails_with("no-key", "trust remove ../../../../k");
  CHECK(shell.ok("rm -r home; pqsig trust list --json").json()["keys"].items().empty());
}

TEST_CASE("every verify applies the default revocations", "[cli][trust]") {
  const Vendors shell;
  shell.ok(
      "pqsig trust revoke $(fingerprint k.pub | tr a-f A-F) --reason 'lost laptop'; pqsig trust revoke "
      "k.pub; echo '#' > none",
      "already");
  CHECK(shell.read(kConfig + "/revoked") == shell.fingerprint("k.pub") + "  # lost laptop\n");
  for (const std::string keys : {"-p k.pub", "--from acme", "-p k.pub --revoked none", "-p k.pub -o out"})
    shell.verifies_as("revoked-key", keys + " f");
  shell.expect(1, "PQSIG_PUBLIC_KEY=$(<k.pub) pqsig verify f", "revoked-key");
  shell.expect(1, "XDG_CONFIG_HOME=$HOME/.config HOME=/nowhere pqsig verify -p k.pub f", "revoked-key");
  shell.expect(2, "pqsig identify verify -p k.pub -- pqsig identify prove -k k.key", "is revoked");
  shell.ok("pqsig trust remove acme; pqsig -q trust add again k.pub", "is revoked");
  shell.fails_with("usage", "trust revoke abcdef");
}

TEST_CASE("a default list that cannot be read is exit 2", "[cli][trust]") {
  const Vendors shell;
  for (const std::string damage : {"echo junk > $r", "touch $r; chmod 0 $r", "mkdir $r", "mkfifo $r",
                                   "ln -s nowhere $r", "ln -s revoked $r", "touch $r; chmod 0 $c"}) {
    const std::string names = "c=" + kConfig + " r=" + kConfig + "/revoked; ";
    shell.ok(names + damage);
    shell.expect(2, "unprivileged timeout 100 pqsig verify -p k.pub f", "revoked");
    shell.expect(2, "unprivileged timeout 100 pqsig trust revoke k2.pub");
    shell.ok(names + "chmod 700 $c; rm -r $r");
  }
}

TEST_CASE("verify -p needs no home that it can enter", "[cli][trust]") {
  const Vendors shell;
  for (const std::string setting : {"env -u HOME", "HOME=", "HOME=/nowhere", "HOME=/dev/null",
                                    "chmod 0 home; trap 'chmod 700 home' EXIT; unprivileged"})
    CHECK(shell.ok(setting + " pqsig verify -p k.pub f").err.empty());
}

TEST_CASE("a configuration that cannot be entered is exit 2", "[cli][trust]") {
  const Vendors shell;
  for (const std::string folder : {"home/.config/pqsig", "home/.config"}) {
    const std::string start = "c=" + folder + ";";
    const std::string verify = "; unprivileged pqsig verify -p k.pub f";
    shell.expect(2, start + "chmod 0 $c; trap 'chmod 700 $c' EXIT" + verify, "cannot be entered");
    shell.expect(2, start + "rm -r $c; ln -s unmounted $c" + verify, "cannot be entered");
  }
}

TEST_CASE("an obstacle far above the configuration is exit 2 too", "[cli][trust]") {
  const Vendors shell;
  const std::string verify = "XDG_CONFIG_HOME=$HOME/far/up/etc unprivileged pqsig verify -p k.pub f";
  shell.ok(verify);
  shell.expect(2, "ln -s unmounted home/far;" + verify, "cannot be entered");
  shell.expect(2, "rm home/far; mkdir -m 0 home/far;" + verify, "cannot be entered");
}

TEST_CASE("revoking a file takes every key in it or none", "[cli][trust]") {
  const Vendors shell;
  shell.ok("pqsig keygen -a ed25519 -o e; pqsig pubkey -k e.pub --format ssh > line");
  for (const std::string text : {"printf '%s me' \"$(pqsig pubkey -k k.pub --format ssh)\"; cat line",
                                 "cat k.pub; base64 e.pub", "cat k.pub; pqsig pubkey -k e.pub --format pem",
                                 "cat k.pub; tail -c +2 e.pub", "cat k.pub; echo me $(<line)"}) {
    shell.ok("{ " + text + "; } > both");
    shell.fails_with("malformed-key", "trust revoke both", "may be another");
  }
  shell.ok(
      "{ echo https://example.org/keys/$(fingerprint e.pub); cat e.pub line; } > noted; pqsig trust revoke "
      "noted",
      "revoked key");
}

TEST_CASE("a list that may have lost a revocation is exit 2", "[cli][trust]") {
  const Vendors shell;
  shell.fails_with("malformed-list", "verify -p k.pub --revoked <(false) f", "it is empty");
  shell.ok("pqsig verify -p k.pub --revoked <(echo '# none') f");
  shell.expect(2,
               "printf '# lost' > list; fingerprint k.pub >> list; pqsig -Y sign -n a -f k.key f;"
               "echo me $(pqsig pubkey -k k.pub --format ssh) > allowed;"
               "pqsig -Y verify -n a -f allowed -I me -s f.sig -r list < f",
               "inside a comment");
}

TEST_CASE("removing a label deletes no secret key", "[cli][trust]") {
  const Vendors shell;
  shell.ok("cat k2.key >> " + kConfig + "/trusted/other.pub");
  shell.fails_with("malformed-key", "trust remove other", "holds a secret key");
  CHECK(shell.exists(kConfig + "/trusted/other.pub"));
}

TEST_CASE("a revocation is never swallowed by the text around it", "[cli][trust]") {
  const Vendors shell;
  const std::string list = kConfig + "/revoked";
  shell.ok("printf '# no line end' | iconv -t UTF-16 > " + list);
  // A reason may name the successor, even after a written-out line end.
  shell.ok("pqsig trust revoke k2.pub --reason \"C:\\\\new\\\\n$(fingerprint k.pub)\"");
  CHECK(TrustStore(shell.path(kConfig)).revoked() ==
        std::vector{parse_fingerprint(shell.fingerprint("k2.pub")).value()});
  CHECK(shell.verifies_as("ok", "--from acme f")["warnings"].items().empty());
  shell.fails_with("usage", "trust revoke k.pub --reason $'one\\ntwo'");
  shell.ok("mv " + list + " shared; ln -s $PWD/shared " + list +
           "; pqsig trust revoke k.pub; grep $(fingerprint k.pub) shared");
}

TEST_CASE("concurrent changes to the store all land", "[cli][trust]") {
  const Shell shell;
  shell.ok(
      "for i in {1..12}; do pqsig keygen -q -a ed25519 -o n$i; done;"
      "seq 12 | xargs -P 12 -I N sh -c 'pqsig trust add team nN.pub --append && pqsig trust revoke nN.pub'");
  const Json report = shell.ok("pqsig trust list --json").json();
  CHECK(report["keys"].items().size() == 12);
  CHECK(report["revoked"].items().size() == 12);
  CHECK(shell.ok("for i in {1..12}; do pqsig trust add one n$i.pub & done 2>&1 | grep -c 'exists already'")
            .out == "11\n");
}

TEST_CASE("fingerprint prints bare fingerprints, of keys only", "[cli][trust]") {
  const Shell shell;
  const std::string own = shell.fingerprint("k.pub") + "\n";
  shell.ok("pqsig keygen -o e --passphrase-file f; cat k.pub e.pub > two; pqsig sign -k k.key f");
  const std::string other = shell.fingerprint("e.pub") + "\n";
  CHECK(shell.ok("pqsig fingerprint -q k.pub e.key two - < k.key").out == own + other + own + other + own);
  CHECK(shell.expect(2, "pqsig fingerprint f.pqsig f k.pub", "not a key").out == own);
  CHECK(shell.ok("pqsig fingerprint --json k.pub").json()["keys"].at(0)["fingerprint"].text() + "\n" == own);
}

}  // namespace pqsig::test
