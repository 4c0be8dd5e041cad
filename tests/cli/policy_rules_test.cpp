// What a policy's authors may set, and what they are kept from.
#include "cli/shell.h"

namespace pqsig::test {
namespace {

// p.json asks for any one of a, b and root.
struct WithHolders : Shell {
  WithHolders() {
    ok("for name in a b root new; do pqsig keygen -a ed25519 -o $name --no-passphrase; done\n"
       "pqsig policy new -o p.json --context acme/app a.pub b.pub root.pub");
  }
};

}  // namespace

TEST_CASE_METHOD(WithHolders, "policy set gives each rule its quorums", "[cli][policy]") {
  ok("pqsig policy set p.json --release 1:root --release 1:a,b --update 2:a,b",
     "a release now needs 'root', and also any 1 of 'a', 'b'");
  ok("pqsig policy set p.json --update 2:a,b", "unchanged");
  ok("pqsig policy add p.json new new.pub", "'new' is in no quorum");
  fails_with("usage", "policy set p.json", "nothing to set");
  for (const std::string quorum : {"a,b", "2", "-1:a", "two:a,b"})
    fails_with("usage", "policy set p.json --release=" + quorum, "not a quorum");
  for (const std::string quorum : {"0:a", "3:a,b", "1:a,", "1:A", "2:a,a"})
    fails_with("malformed-policy", "policy set p.json --release " + quorum, "not changed");
}

TEST_CASE_METHOD(WithHolders, "fewer signers may not replace a policy than sign a release", "[cli][policy]") {
  for (const std::string rules : {"--release 2:a,b", "--release 1:a --release 1:b --update 1:a,root",
                                  "--release 3:a,b,root --update 2:a,b"})
    fails_with("malformed-policy", "policy set p.json " + rules, "could replace the policy");
  ok("pqsig policy set p.json --release 2:a,b --update 1:root");
  ok("pqsig policy set p.json --update 1:a --update 1:b");

  ok("cp -r '" + source_path("tests/fixtures/v1") + "' v1; chmod -R u+w v1; cp v1/policy-2.json weak.json");
  verifies_as("ok", "--policy weak.json -s v1/policy-release.pqsig v1/message.txt");
  for (const std::string command : {"policy add weak.json new new.pub", "policy sign -k a.key weak.json",
                                    "sign -k a.key --policy weak.json f"})
    fails_with("malformed-policy", command, "could replace the policy");
}

TEST_CASE("the stored trust store of version 1 still opens and applies", "[cli][policy]") {
  const Shell shell;
  shell.ok("cp -r '" + source_path("tests/fixtures/v1") +
           "' v1; mkdir -p ~/.config; cp -r v1/store ~/.config/pqsig");
  shell.verifies_as("ok", "--from acme -s v1/policy-release.pqsig v1/message.txt");
  shell.ok("pqsig trust list; pqsig trust update acme v1/policy-2.json", "vendor");
}

TEST_CASE("a quorum fits in a signature file", "[cli][policy]") {
  const Shell shell;
  shell.ok("mkdir keys; for i in $(seq 65); do pqsig keygen -q -a ed25519 -o keys/$i --no-passphrase; done");
  shell.fails_with("malformed-policy", "policy new -o p.json --context c --threshold 65 keys/*.pub",
                   "at most 64");
  shell.ok("pqsig policy new -o p.json --context c --threshold 64 keys/*.pub");
}

TEST_CASE_METHOD(WithHolders, "a new name differs by more than letter case", "[cli][policy]") {
  ok("cp new.pub A.pub; pqsig trust add a a.pub; pqsig trust add root --policy p.json");
  fails_with("malformed-policy", "policy add p.json A new.pub", "letter case");
  fails_with("malformed-policy", "policy new -o q.json --context c a.pub A.pub", "letter case");
  fails_with("exists", "trust add A new.pub", "letter case");
  fails_with("exists", "trust add Root --policy p.json", "letter case");
  ok("sed -i 's/\"b\"/\"A\"/' p.json");
  fails_with("malformed-policy", "policy sign -k a.key p.json", "letter case");
  ok("pqsig policy add p.json A new.pub");  // Both names were there before.
}

TEST_CASE_METHOD(WithHolders, "a retirement moves until it has passed", "[cli][policy]") {
  ok("pqsig policy retire p.json a.pub --at 2091-01-01; pqsig policy retire p.json a.pub --at 2092-01-01",
     "at 2092");
  ok("pqsig policy retire p.json a.pub --at 2092-01-01", "unchanged");
  ok("pqsig policy retire p.json a.pub --at 2021-01-01", "at 2021");
  fails_with("conflict", "policy retire p.json a.pub --at 2022-01-01", "bring it back");
  ok("pqsig policy retire p.json a.pub", "unchanged");
  ok("pqsig policy retire p.json a.pub --at 2020-01-01", "at 2020");
}

TEST_CASE_METHOD(WithHolders, "no date lets a retired key sign", "[cli][policy]") {
  ok("pqsig policy retire p.json a.pub --at 2024-01-01; pqsig trust add acme --policy p.json\n"
     "pqsig policy add p.json new new.pub");
  expect(2, "SOURCE_DATE_EPOCH=1700000000 pqsig sign -k a.key --policy p.json f", "retired");
  expect(2, "SOURCE_DATE_EPOCH=1700000000 pqsig policy sign -k a.key p.json", "retired");
  ok("SOURCE_DATE_EPOCH=1700000000 pqsig sign -k a.key --context pqsig-policy p.json");
  expect(1, "pqsig trust update acme p.json", "retired-key");
}

TEST_CASE_METHOD(WithHolders, "an author's command does not edit a stored policy", "[cli][policy]") {
  ok("pqsig trust add acme --policy p.json");
  fails_with("exists", "policy add ~/.config/pqsig/trusted/acme.policy new new.pub", "trust store");
}

}  // namespace pqsig::test
