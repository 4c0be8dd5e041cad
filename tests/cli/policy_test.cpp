#include "cli/shell.h"

namespace pqsig::test {
namespace {

// p.json asks for both a and b. c is a stranger.
struct WithPolicy : Shell {
  WithPolicy() {
    ok("for name in a b c; do pqsig keygen -a ed25519 -o $name --no-passphrase; done\n"
       "pqsig policy new -o p.json --context acme/app --threshold 2 a.pub b.pub");
  }

  void publish(const std::string& name, const std::string& signers) const {
    ok("cp p.json " + name + "; for key in " + signers +
       "; do pqsig sign -k $key.key --context pqsig-policy --append " + name + "; done");
  }
};

}  // namespace

TEST_CASE_METHOD(WithPolicy, "a policy needs no other trust option and takes none", "[cli][policy]") {
  ok("pqsig sign -k a.key --policy p.json f");
  expect(1, "pqsig verify --policy p.json f", "signed by 'a'; the policy needs 1 more of 'b'");
  fails_with("wrong-key", "sign -k c.key --policy p.json --append f", "does not list it");
  ok("pqsig sign -k b.key --policy p.json --append f");
  CHECK(verifies_as("ok", "--policy p.json f")["signers"].at(1)["holder"].text() == "b");
  for (const std::string option : {"-p a.pub", "--from x", "--context acme/app", "--threshold 1"})
    fails_with("usage", "verify --policy p.json " + option + " f", "policy");
  fails_with("wrong-key", "verify --policy p.json --fingerprint $(fingerprint a.pub) f", "is not the policy");
  fails_with("usage", "sign -k a.key --policy p.json --context x f", "excludes");
  fails_with("malformed-key", "verify -p p.json f", "a trust policy");
  fails_with("malformed-policy", "verify --policy a.pub f", "a.pub: not a policy");
  expect(2, "pqsig verify --policy p.json -o p.json f", "not replaced");
  verifies_as("below-threshold", "--policy p.json --revoked <(fingerprint a.pub) f");
  ok("pqsig trust revoke b.pub");
  verifies_as("below-threshold", "--policy p.json f");
}

TEST_CASE_METHOD(WithPolicy, "a policy is edited and explained by commands", "[cli][policy]") {
  ok("pqsig inspect p.json", "must be signed by any 2 of 'a', 'b'");
  fails_with("exists", "policy new -o p.json --context x a.pub");
  fails_with("malformed-policy", "policy new -o q.json --context x --threshold 2 a.pub", "can never be met");
  fails_with("malformed-key", "policy new -o q.json --context x a.key", "secret key");
  fails_with("usage", "policy new -o q.json --context x a.pub ./a.pub", "two files");
  fails_with("malformed-policy", "policy revoke p.json a.pub", "not changed");
  fails_with("wrong-key", "policy retire p.json c.pub");
  fails_with("unreadable", "policy add absent.json c c.pub");
  ok("pqsig policy add p.json c c.pub", "any 2 of 'a', 'b', 'c'");
  ok("pqsig policy add p.json c c.pub", "unchanged");
  ok("pqsig policy revoke p.json $(fingerprint c.pub) --reason 'say \"no\"'; pqsig inspect p.json",
     "say \"no\"");
  CHECK(ok("pqsig --json inspect p.json").json()["items"].at(0)["keys"].items().size() == 3);
  ok(R"(test $(fingerprint p.json) = $(sed 's/$/\r/' p.json | iconv -t UTF-16 | pqsig fingerprint -))");
  ok("for i in $(seq 8); do pqsig keygen -a ed25519 -o n$i --no-passphrase; pqsig policy add p.json n$i "
     "n$i.pub & done; wait\n"
     "grep '\"serial\": 11' p.json");
}

TEST_CASE_METHOD(WithPolicy, "retiring a key parts its signatures at that moment", "[cli][policy]") {
  ok("cp f g; for key in a b; do pqsig sign -k $key.key --policy p.json --append f; done\n"
     "pqsig policy retire p.json a.pub; pqsig sign -k a.key --context acme/app g");
  verifies_as("ok", "--policy p.json f");
  verifies_as("retired-key", "--policy p.json g");
  fails_with("wrong-key", "sign -k a.key --policy p.json g", "retired");
}

TEST_CASE_METHOD(WithPolicy, "a stored policy applies whole and alone", "[cli][policy]") {
  fails_with("wrong-key", "trust add acme --policy p.json --fingerprint $(fingerprint a.pub)");
  ok("pqsig trust add acme --policy p.json --fingerprint $(fingerprint p.json)");
  ok("pqsig trust add acme --policy p.json", "unchanged");
  ok("pqsig trust list", "policy for 'acme/app', serial 1");
  ok("pqsig sign -k a.key --policy p.json f; pqsig trust add other c.pub");
  verifies_as("below-threshold", "--from acme f");
  verifies_as("unknown-key",
              "--fingerprint $(fingerprint a.pub) --fingerprint $(fingerprint c.pub) --context acme/app f");
  fails_with("usage", "verify --from acme --from other f", "cannot be combined");
  fails_with("usage", "verify --from acme --context x f", "its own context");
  fails_with("exists", "trust add acme c.pub --append");
  fails_with("exists", "trust add other --policy p.json");
  fails_with("usage", "trust remove acme --fingerprint $(fingerprint a.pub)");
  fails_with("usage", "trust update other p.json");
  ok("pqsig policy add p.json c c.pub");
  fails_with("exists", "trust add acme --policy p.json");
  ok("cp a.pub ~/.config/pqsig/trusted/acme.pub");
  fails_with("conflict", "verify --from acme f");
  ok("pqsig trust remove acme; test $(ls ~/.config/pqsig/trusted) = other.pub");
}

TEST_CASE_METHOD(WithPolicy, "updates are taken in any order and each that passes is stored",
                 "[cli][policy]") {
  ok("pqsig trust add acme --policy p.json; cp p.json 1.json; pqsig policy add p.json c c.pub");
  publish("2.json", "a b");
  ok("pqsig policy revoke p.json a.pub --reason stolen; cp p.json unsigned.json; echo '<html>' > page.json");
  publish("3.json", "b c");
  ok("cp 3.json cut.json; head -c 99 3.json.pqsig > cut.json.pqsig");
  const std::string stored = " ~/.config/pqsig/trusted/acme.policy";
  expect(1, "pqsig trust update acme 3.json", "the update rule of serial 1");
  for (const auto& [status, bad] : {std::pair{1, "unsigned"}, {1, "page"}, {1, "cut"}, {2, "absent"}}) {
    expect(status, "cp 1.json" + stored + "; pqsig trust update acme 2.json " + bad + ".json", "now trusts");
    ok("cmp 2.json" + stored);
  }
  fails_with("usage", "trust update acme 3.json.pqsig", "no policy");
  ok("cp 1.json" + stored + "; pqsig trust update acme 3.json* 2.json 1.json 2.json",
     "revoked key " + fingerprint("a.pub") + ": stolen");
  ok("pqsig sign -k a.key --context acme/app f");
  verifies_as("revoked-key", "--from acme f");
  verifies_as("ok", "-p a.pub --context acme/app f");  // A policy's revocations bind only that policy.
}

TEST_CASE_METHOD(WithPolicy, "one key can be dropped from a plain label", "[cli][trust]") {
  ok("pqsig trust add team a.pub; pqsig trust add team a.pub; echo '# b, since May' >> "
     "~/.config/pqsig/trusted/team.pub\n"
     "pqsig trust add team b.pub --append; pqsig sign -k a.key f");
  fails_with("wrong-key", "trust remove team --fingerprint $(fingerprint c.pub)");
  ok("pqsig trust remove team --fingerprint $(fingerprint a.pub); grep 'since May' "
     "~/.config/pqsig/trusted/team.pub");
  verifies_as("unknown-key", "--from team f");
  ok("pqsig trust remove team --fingerprint $(fingerprint b.pub)", "team: removed");
  ok("pqsig pubkey -k a.pub --format ssh > ~/.config/pqsig/trusted/line.pub; pqsig trust add line b.pub "
     "--append");
  verifies_as("ok", "--from line f");
}

TEST_CASE_METHOD(WithPolicy, "removing one label does not disturb the use of another", "[cli][trust]") {
  ok("pqsig trust add kept a.pub; pqsig sign -k a.key f; pin=$(fingerprint a.pub); cd "
     "~/.config/pqsig/trusted\n"
     "for i in $(seq 300); do cp kept.pub gone$i.pub; done; cd -\n"
     "for i in $(seq 300 -1 260); do pqsig trust remove -q gone$i; done &\n"
     "for i in $(seq 10); do pqsig verify -q --fingerprint $pin f; pqsig trust list > /dev/null; done; wait "
     "$!");
}

TEST_CASE("verify refuses a signature from before a date or a span", "[cli][policy]") {
  const Shell shell;
  shell.ok("SOURCE_DATE_EPOCH=1700000000 pqsig sign -k k.key f");  // 2023-11-14T22:13:20Z
  shell.verifies_as("ok", "-p k.pub --not-before 2023-11-14 f");
  shell.verifies_as("too-old", "-p k.pub --not-before 2023-11-14T22:13:21Z f");
  shell.verifies_as("too-old", "-p k.pub --not-before 30d f");
  shell.fails_with("usage", "verify -p k.pub --not-before yesterday f");
}

TEST_CASE_METHOD(WithPolicy, "a policy's keys never count without its rules", "[cli][policy]") {
  ok("pqsig policy new -o own.json --context c k.pub; pqsig trust add own --policy own.json;"
     "pqsig sign -k k.key --policy own.json f");
  fails_with("usage", "verify --from own --threshold 1 f", "its own context and quorums");
  fails_with("usage", "verify --from own --fingerprint $(fingerprint k.pub) f", "its own keys");
  fails_with("usage", "identify verify -- pqsig identify prove -k k.key", "a policy");
}

TEST_CASE_METHOD(WithPolicy, "retiring a key that updates need says what is missing", "[cli][policy]") {
  ok("pqsig policy retire p.json a.pub --at 2020-01-01", "recipients will refuse it");
  ok("pqsig policy add p.json a c.pub", "before you publish it");
}

TEST_CASE_METHOD(WithPolicy, "signing never replaces its own policy", "[cli][policy]") {
  fails_with("exists", "sign -k a.key --policy p.json -o p.json --force f", "one of the inputs");
  ok("mkdir d; cp p.json d; pqsig sign -k a.key --policy d/p.json d");
}

}  // namespace pqsig::test
