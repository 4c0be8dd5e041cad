// Keys, signatures and revocation lists as downloads, shells and merges leave them.
#include "cli/openssh.h"

namespace pqsig::test {
namespace {

// f is signed by k in f.pqsig and f.sig, and by k2 in `second`. `one` and `two` list their fingerprints.
struct TwoSigners : Shell {
  TwoSigners() {
    ok(R"sh(pqsig keygen -a ed25519 -o k2; pqsig sign -k k2.key -o second f; pqsig sign -k k.key f
      fingerprint k.pub > one; fingerprint k2.pub > two; pqsig -Y sign -n git -f k.key f
      echo me $(pqsig pubkey -k k.pub --format ssh) > allowed)sh");
  }
};

const std::string kVerifyForGit = "pqsig -Y verify -n git -I me -s f.sig < f ";

}  // namespace

TEST_CASE_METHOD(TwoSigners, "a blank revocation list is refused", "[cli][text]") {
  for (const std::string make : {":", "echo", R"(printf ' \t\r\n\n')", R"(printf '\xef\xbb\xbf')",
                                 R"(printf '\xff\xfe')", R"(printf '\r\n' | iconv -t UTF-16)"}) {
    ok(make + " > list");
    fails_with("malformed-list", "verify -p k.pub --revoked list f", "list: it is empty");
    fails_with("malformed-list", "checksums -p k.pub --revoked two --revoked list f.pqsig", "it is empty");
    expect(2, kVerifyForGit + "-f allowed -r list", "it is empty");
  }
  ok("echo '# none' > list; pqsig verify -p k.pub --revoked list f;" + kVerifyForGit + "-f allowed -r list");
}

TEST_CASE_METHOD(TwoSigners, "the store's own revocation list may be empty", "[cli][text]") {
  ok("mkdir -p home/.config/pqsig; touch home/.config/pqsig/revoked; pqsig verify -p k.pub f");
  expect(1, "cat one >> home/.config/pqsig/revoked; pqsig verify -p k.pub f", "revoked-key");
}

TEST_CASE_METHOD(TwoSigners, "text that was appended in another encoding is refused", "[cli][text]") {
  const std::string mix = R"sh(; first=$1 second=$2
    mix() { iconv -t $first $1; sed "s/$/$3/" $2 | iconv -t $second; }
    for end in '' '\r'; do mix k.pub k2.pub "$end" > keys${#end}; mix one two "$end" > list${#end}; done
    mix f.pqsig second '' > both)sh";
  for (const std::string order : {"UTF-8 UTF-16LE", "UTF-8 UTF-16", "UTF-16 UTF-8", "UTF-16 UTF-16BE"}) {
    ok("set -- " + order + mix);
    expect(1, "pqsig verify -p k.pub -s both f", "mixes UTF-16");
    for (const std::string end : {"0", "2"}) {
      fails_with("malformed-list", "verify -p k2.pub -s second f --revoked list" + end, "mixes UTF-16");
      fails_with("malformed-key", "trust revoke keys" + end, "mixes UTF-16");
    }
  }
  for (const std::string order : {"UTF-16 UTF-16", "UTF-16 UTF-16LE"}) {
    ok("set -- " + order + mix);
    verifies_as("ok", "-p k.pub -p k2.pub --threshold 2 -s both f");
    verifies_as("revoked-key", "-p k2.pub --revoked list2 -s second f");
    verifies_as("ok", "-p keys2 -s second f");
  }
}

TEST_CASE_METHOD(TwoSigners, "a comment in UTF-16 does not swallow a plain tail", "[cli][text]") {
  ok("{ printf '# lost' | iconv -t UTF-16; printf %s $(<one); } > list");
  fails_with("malformed-list", "verify -p k.pub --revoked list f", "mixes UTF-16");
}

TEST_CASE_METHOD(TwoSigners, "signatures that git could not merge are named, and the hint works",
                 "[cli][text]") {
  if (!has_programs(*this, "git")) return;
  ok(R"sh(git init -q -b ours .; git config user.name a; git config user.email a@example.org
    git add f; git commit -qm f; git branch theirs; git add f.pqsig; git commit -qm ours
    git checkout -q theirs; cp second f.pqsig; git add f.pqsig; git commit -qm theirs; ! git merge ours)sh");
  const std::string join = "git show :2:./FILE :3:./FILE >FILE";
  CHECK(contains(expect(1, "pqsig verify -p k.pub f", "is one of git's conflict markers").err, join));
  expect(2, "pqsig inspect f.pqsig", "conflict markers");
  expect(2, "pqsig sign -k k.key --append f", "conflict markers");
  ok("git show :2:./f.pqsig :3:./f.pqsig >f.pqsig; pqsig verify -p k.pub -p k2.pub --threshold 2 f");
}

TEST_CASE_METHOD(TwoSigners, "readers of keys and lists name conflict markers", "[cli][text]") {
  ok("pqsig pubkey -k k2.pub --format ssh > line; pqsig pubkey -k k2.pub --format pem > pem");
  const std::vector<std::pair<std::string, std::string>> readers{
      {"k.pub", "pqsig verify -p merged f"},    {"k.key", "pqsig sign -k merged -o out f"},
      {"k.pub", "pqsig trust add a merged"},    {"line", "pqsig verify -p merged f"},
      {"pem", "pqsig import merged -o out"},    {"two", "pqsig verify -p k.pub --revoked merged f"},
      {"allowed", kVerifyForGit + "-f merged"}, {"line", kVerifyForGit + "-f allowed -r merged"},
  };
  for (const auto& [file, command] : readers) {
    write("merged", "<<<<<<< HEAD\r\n" + read(file) + "=======\r\n" + read(file) + ">>>>>>> theirs\r\n");
    expect(2, command, "line 1 is one of git's conflict markers");
  }
}

}  // namespace pqsig::test
