// A project signs its policy, and recipients follow it.
#include "cli/shell.h"

namespace pqsig::test {
namespace {

// p.json asks for both a and b, and is complete. It is stored as acme, and its fingerprint is in the file
// pin.
struct WithHistory : Shell {
  WithHistory() {
    ok("for name in a b c; do pqsig keygen -a ed25519 -o $name --no-passphrase; done\n"
       "pqsig policy new -o p.json --context acme/app --threshold 2 a.pub b.pub; fingerprint p.json > pin\n"
       "pqsig trust add acme --policy p.json");
    sign_by("a b");
  }

  void sign_by(const std::string& signers) const {
    ok("for key in " + signers + "; do pqsig policy sign -k $key.key p.json; done");
  }
  void save_as(const std::string& name) const {
    ok("cp p.json " + name + "; cp p.json.pqsig " + name + ".pqsig");
  }
  void stores(const std::string& name) const { ok("cmp " + name + " ~/.config/pqsig/trusted/acme.policy"); }
  void release() const {
    ok("for key in a b; do pqsig sign -k $key.key --context acme/app --append f; done");
  }
  Json state() const { return ok("pqsig --json inspect p.json").json()["items"].at(0); }
};

}  // namespace

TEST_CASE_METHOD(WithHistory, "policy sign shows the change and who is missing", "[cli][policy]") {
  ok("pqsig policy add p.json c c.pub");
  const Outcome first =
      ok("pqsig policy sign -k a.key p.json", "added key " + fingerprint("c.pub") + " of 'c'");
  CHECK(contains(first.out, "still needs the signature of 'b', and also any 1 of 'b', 'c'"));
  ok("pqsig policy sign -k a.key p.json; pqsig inspect p.json", "still needs the signature of 'b'");
  expect(1, "pqsig trust update acme p.json", "below-threshold");
  ok("pqsig policy sign -k b.key p.json", "it is complete");
  CHECK(state()["history"].items().size() == 2);
  CHECK(state()["history"].at(1)["signatures"].number() == 2);
  ok("pqsig inspect p.json.pqsig", "serial 2, 2 signatures");
  expect(2, "pqsig fingerprint p.json.pqsig");
  ok("pqsig policy sign -k c.key p.json");
  CHECK(contains(ok("pqsig trust update acme p.json", "added key").out, "holder: c"));
  ok("pqsig trust update acme p.json*", "unchanged");
  stores("p.json");
}

TEST_CASE_METHOD(WithHistory, "policy sign refuses what could never count", "[cli][policy]") {
  ok("cp p.json first; cp p.json.pqsig history");
  fails_with("wrong-key", "policy sign -k c.key p.json", "does not list it");
  ok("sed 's/\"any\": 2/\"any\": 1/' first > p.json");
  fails_with("conflict", "policy sign -k a.key p.json", "is not higher");
  ok("sed 's/\"serial\": 1/\"serial\": 2/; s,acme/app,other,' first > p.json");
  fails_with("conflict", "policy sign -k a.key p.json", "its context");
  ok("cp first p.json; pqsig policy retire p.json a.pub --at 2020-01-01");
  fails_with("conflict", "policy sign -k b.key p.json", "retires keys");
  ok("cp first p.json; pqsig trust revoke a.pub");
  fails_with("wrong-key", "policy sign -k a.key p.json", "you have revoked");
  ok("cmp history p.json.pqsig");
}

TEST_CASE_METHOD(WithHistory, "a draft that was never completed drops out", "[cli][policy]") {
  ok("pqsig policy add p.json c c.pub; pqsig policy sign -k a.key p.json; pqsig policy set p.json --expires "
     "30d");
  const Outcome signing = ok("pqsig policy sign -k b.key p.json", "dropped the draft with serial 2");
  CHECK(contains(signing.out, "added key"));
  expect(1, "pqsig trust update acme p.json", "below-threshold");
  sign_by("a");
  ok("pqsig trust update acme p.json", "serial 1 becomes 3");
}

TEST_CASE_METHOD(WithHistory, "a policy that is saved again or co-signed apart stays signed",
                 "[cli][policy]") {
  ok("pqsig policy add p.json c c.pub");
  save_as("q.json");
  ok(R"(pqsig policy sign -k a.key p.json; sed -i 's/^ */\t/; s/$/\r/' q.json; sed -i 's/$/\r/' q.json.pqsig
    pqsig policy sign -k b.key q.json; cat p.json.pqsig >> q.json.pqsig; pqsig trust update acme q.json
    pqsig policy sign -k c.key q.json; test $(grep -c BEGIN q.json.pqsig) = 1; pqsig inspect q.json)",
     "serial 2, 3 signatures");
}

TEST_CASE_METHOD(WithHistory, "a pin follows the history in verify and trust add", "[cli][policy]") {
  release();
  save_as("old.json");
  ok("pqsig policy add p.json c c.pub");
  const std::string pinned = "--policy p.json --fingerprint $(<pin) ";
  verifies_as("rejected-update", pinned + "f");
  expect(1, "pqsig trust add other " + pinned, "rejected-update");
  sign_by("a b");
  verifies_as("ok", pinned + "f");
  verifies_as("rejected-update", pinned + "--revoked <(fingerprint b.pub) f");
  verifies_as("revoked-policy", pinned + "--revoked pin f");
  expect(2, "pqsig verify " + pinned + "-o p.json.pqsig f", "one of the inputs");
  ok("pqsig trust add other " + pinned + "; cmp p.json ~/.config/pqsig/trusted/other.policy");
  fails_with("wrong-key", "verify --policy old.json --fingerprint $(fingerprint p.json) f", "in its history");
  fails_with("wrong-key", "verify --policy - --fingerprint $(<pin) f < p.json", "no history");
  verifies_as("ok", "--policy - --fingerprint $(<pin) f < old.json");
  ok("head -c 2000 p.json.pqsig > cut; mv cut p.json.pqsig");
  expect(1, "pqsig verify " + pinned + "f", "cut short");
  expect(1, "pqsig trust update acme p.json", "cut short");
  expect(2, "pqsig policy sign -k a.key p.json", "cut short");
  stores("old.json");
}

TEST_CASE_METHOD(WithHistory, "two branches are named to recipients and to signers", "[cli][policy]") {
  save_as("first.json");
  ok("pqsig policy add p.json c c.pub");
  sign_by("a b");
  save_as("other.json");
  ok("pqsig trust update acme p.json; cp first.json p.json; cp first.json.pqsig p.json.pqsig\n"
     "pqsig policy set p.json --expires 30d");
  sign_by("a b");
  expect(1, "pqsig trust update acme p.json", "another branch");
  expect(1, "pqsig trust update acme first.json", "an older version");
  ok("pqsig trust update acme other.json first.json");
  ok("pqsig policy set p.json --expires never; cat other.json.pqsig >> p.json.pqsig");
  fails_with("conflict", "policy sign -k a.key p.json", "two branches");
}

TEST_CASE_METHOD(WithHistory, "versions that were signed as plain files join the history", "[cli][policy]") {
  ok(R"(rm p.json.pqsig; cp p.json 1.json; pqsig policy add p.json c c.pub; cp p.json 2.json
    for key in a b; do pqsig sign -k $key.key --context pqsig-policy --append p.json; done)");
  fails_with("exists", "policy sign -k a.key p.json", "'pqsig sign' made");
  fails_with("conflict", "policy sign -k a.key p.json --after 1.json 2.json", "serial 2 is not complete");
  ok("cp p.json.pqsig 2.json.pqsig; pqsig policy sign -k a.key --after 2.json 1.json p.json",
     "it is complete");
  ok("pqsig policy set p.json --expires 30d; pqsig policy sign -k a.key p.json --after 1.json --after "
     "2.json");
  ok("rm 1.json 2.json*");
  sign_by("c");
  release();
  verifies_as("ok", "--policy p.json --fingerprint $(<pin) f");
  ok("pqsig trust update acme p.json", "serial 2 becomes 3");
}

TEST_CASE_METHOD(WithHistory, "a first version that was never signed can be put before the rest",
                 "[cli][policy]") {
  ok("rm p.json.pqsig; cp p.json 1.json; pqsig policy add p.json c c.pub; pqsig policy sign -k a.key p.json",
     "--after");
  sign_by("b");
  expect(1, "pqsig trust update acme p.json", "another branch");
  ok("pqsig policy sign -k a.key p.json --after 1.json", "still needs the signature of 'b'");
  sign_by("b");
  ok("pqsig trust update acme p.json");
}

TEST_CASE_METHOD(WithHistory, "an expired policy passes nothing until it is renewed", "[cli][policy]") {
  release();
  ok("pqsig policy set p.json --expires 2020-01-01", "so nothing passes");
  sign_by("a b");
  ok("pqsig trust update acme p.json");
  expect(1, "pqsig verify --from acme f", "fetch the project's update");
  verifies_as("expired-policy", "--from acme f");
  verifies_as("ok", "--from acme --at 2020-01-01 f");
  fails_with("expired", "sign -k a.key --policy p.json f");
  ok("pqsig policy set p.json --expires never", "no longer expires");
  ok("pqsig policy set p.json --expires never", "unchanged");
  sign_by("a b");
  ok("pqsig trust update acme p.json; pqsig verify --from acme f");
  ok("pqsig policy new -o q.json --context x --expires 2040-01-01 a.pub; pqsig inspect q.json",
     "2040-01-01T23:59:59Z");
}

TEST_CASE_METHOD(WithHistory, "a revoked policy ends in the store too", "[cli][policy]") {
  release();
  ok("pqsig trust revoke $(<pin); pqsig trust list", "serial 1, revoked");
  verifies_as("revoked-policy", "--from acme f");
  verifies_as("revoked-policy", "--policy p.json f");
  fails_with("wrong-key", "trust add other --policy p.json", "revoked");
  ok("pqsig policy add p.json c c.pub");
  sign_by("a b");
  expect(1, "pqsig trust update acme p.json", "revoked-policy");
}

TEST_CASE_METHOD(WithHistory, "nothing is signed on top of a step that recipients now refuse",
                 "[cli][policy]") {
  ok(R"sh(pqsig policy add p.json a c.pub; pqsig policy retire p.json a.pub --at 2020-01-01; cp p.json 3.json
    cp p.json.pqsig 3.json.pqsig; cp p.json old.json
    for key in a b; do SOURCE_DATE_EPOCH=1500000000 pqsig sign -k $key.key --context pqsig-policy --append old.json; done
    pqsig policy set p.json --expires 30d)sh");
  fails_with("conflict", "policy sign -k b.key p.json --after old.json",
             "the step to serial 3 no longer passes");
  ok("for key in a b c; do pqsig policy sign -k $key.key 3.json --after old.json; done; cp 3.json.pqsig "
     "p.json.pqsig");
  sign_by("b c");
  ok("pqsig trust update acme p.json", "serial 3 becomes 4");
}

TEST_CASE_METHOD(WithHistory, "a signer is shown all of a policy whose history they never signed",
                 "[cli][policy]") {
  ok("pqsig policy set p.json --expires 30d");
  CHECK_FALSE(contains(ok("pqsig policy sign -k a.key p.json").out, "whole policy"));
  ok("pqsig policy add p.json thief c.pub; pqsig policy set p.json --release 1:a,thief --update 1:a,thief\n"
     "rm p.json.pqsig; pqsig policy sign -k c.key p.json; pqsig policy set p.json --expires 60d");
  ok("pqsig policy sign -k a.key p.json", fingerprint("c.pub"));
  expect(1, "pqsig trust update acme p.json", "another branch");
}

TEST_CASE_METHOD(WithHistory, "a key that is about to retire does not finish a version", "[cli][policy]") {
  ok("pqsig policy add p.json a c.pub; pqsig policy retire p.json a.pub --at 2090-01-01; pqsig policy sign "
     "-k b.key p.json");
  ok("pqsig policy sign -k a.key p.json", "also needs a lasting key of 'a'");
  ok("pqsig trust update acme p.json; pqsig policy sign -k c.key p.json", "can be published");
}

}  // namespace pqsig::test
