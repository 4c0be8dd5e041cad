// The real git, with pqsig as gpg.ssh.program.
#include "cli/openssh.h"

namespace pqsig::test {
namespace {

// `commit KEY` signs a commit that is dated 2020-06-15T12:00:00Z, and `allow` writes the list's only line.
const std::string kGit = R"sh(
  export GIT_CONFIG_NOSYSTEM=1 GIT_COMMITTER_DATE=2020-06-15T12:00:00Z
  commit() { git -c user.signingkey="$1" "${@:2}" commit -q -S --allow-empty -m message; }
  line() { pqsig pubkey -k "$1" --format "${2:-ssh}"; }
  allow() { echo "$*" > allowed; }
)sh";

class Repository : public Shell {
 public:
  bool start() const {
    if (!has_programs(*this, "git ssh-keygen")) return false;
    git(R"sh(git init -q; git config user.name Tester; git config user.email me@example.org
      git config gpg.format ssh; git config gpg.ssh.program pqsig; echo '# none' > revoked
      git config gpg.ssh.allowedSignersFile allowed; git config gpg.ssh.revocationFile revoked)sh");
    return true;
  }

  Outcome git(const std::string& script, const std::string& text = "") const {
    return ok(kGit + script, text);
  }

  // After `change`, git gives HEAD this letter, and verify-commit agrees.
  void judges(const std::string& letter, const std::string& change) const {
    const Outcome outcome =
        git(change +
            "\ngit log -1 --format=%G? > letter; git verify-commit HEAD && touch passed || rm -f passed");
    CAPTURE(change, outcome.err);
    CHECK(read("letter") == letter + "\n");
    CHECK(exists("passed") == (letter == "G"));
  }
};

const std::string kAlter =
    "git reset -q --soft $(git cat-file commit HEAD | sed s/^message/altered/ | git hash-object -w -t commit "
    "--stdin)";

}  // namespace

TEST_CASE("git tells good from altered and unlisted and expired and revoked", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  std::vector<std::string> schemes{"stern-1+ed25519", "ed25519"};
  if (has_composite()) schemes.emplace_back("ssh-mldsa44-ed25519");
  for (const std::string& scheme : schemes) {
    CAPTURE(scheme);
    repository.judges("G",
                      "pqsig keygen --force -o e -a " + scheme + "; allow me $(line e.pub); commit e.key");
    repository.git("git log -1 --show-signature", "Good \"git\" signature for me with ");
    repository.git("[[ $(git log -1 --format='%GS %GF') == 'me SHA256:'* ]]");
    repository.git("git -c user.signingkey=e.key tag -f -s -m release v1; git verify-tag v1", "Good");
    repository.judges("U", "allow me $(line k.pub)");
    repository.judges("U", "rm allowed");
    repository.judges("U", "allow me cert-authority $(line e.pub)");
    repository.judges("U", "allow me no-such-option $(line e.pub)");
    repository.judges("U", "allow me 'valid-before=\"20200615115959Z\"' $(line e.pub)");
    repository.judges("U", "allow me 'valid-after=\"20200615120001Z\"' $(line e.pub)");
    repository.judges("G",
                      "export TZ=EST5EDT,M3.2.0,M11.1.0; allow me "
                      "'valid-after=\"202006151200Z\",valid-before=\"202006150800\"' $(line e.pub)");
    repository.judges("B", "allow me 'namespaces=\"file\"' $(line e.pub)");
    repository.judges("G",
                      "allow '*@example.org,!you' 'namespaces=\"file,g?t\"' $(line e.pub ssh-10.5) comment");
    repository.judges("B", "line e.pub ssh-10.5 > revoked");
    repository.judges("B", "echo 'not a key' > revoked");
    repository.judges("G", "line k.pub > revoked");
    repository.judges("B", "pqsig trust revoke e.pub");
    repository.judges("B", "rm -r home; " + kAlter);
    repository.judges("B", "allow me $(line k.pub)");
  }
  repository.judges("G", "echo '#' > revoked; GIT_COMMITTER_DATE='@0 +0000' commit k.key");
}

TEST_CASE("git signs with a key of every family that is fit for use", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  std::vector<std::string> schemes{"cve-1", "jkpt-1", "veron-1", "sdith3-fast", "uov-v+ed25519"};
  if (has_composite()) schemes.insert(schemes.end(), {"ml-dsa-65", "slh-dsa-sha2-128f"});
  for (const std::string& scheme : schemes)
    repository.judges("G",
                      "pqsig keygen --force -o e -a " + scheme + "; allow me $(line e.pub); commit e.key");
  repository.expect(128, kGit + "pqsig keygen --allow-insecure -a stern-n620 -o weak; commit weak.key",
                    "is weak");
}

TEST_CASE("git with pqsig and git with ssh-keygen agree", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  for (const std::string& scheme : shared_schemes(repository)) {
    repository.judges("G",
                      scheme + R"sh(rm -f id*; ssh-keygen -q -t $t -N '' -f id; pqsig import id -o e --force
      allow me $(<id.pub); commit id -c gpg.ssh.program=ssh-keygen)sh");
    repository.git(R"sh(PQSIG_SSH_FORMAT=ssh-10.5 commit e.key
      diff <(git verify-commit HEAD HEAD~ 2>&1) <(git -c gpg.ssh.program=ssh-keygen verify-commit HEAD HEAD~ 2>&1))sh");
    repository.judges("G", "PQSIG_SSH_FORMAT=ssh-10.5 commit e.pub; commit id.pub; commit id");
    repository.judges("G",
                      kWithAgent + "ssh-add -q id; commit \"key::$(<id.pub)\"; commit id.pub; commit e.pub");
  }
  repository.expect(128, kGit + "cp e.pub alone.pub; commit alone.pub", "SSH_AUTH_SOCK");
  repository.expect(128, kGit + "PQSIG_SSH_FORMAT=old commit e.key", "PQSIG_SSH_FORMAT");
}

TEST_CASE("colleagues' signatures are judged by ssh-keygen", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  repository.git(R"sh(for t in rsa ecdsa ed25519; do ssh-keygen -q -t $t -N '' -f $t; done
    ssh-keygen -q -t ed25519 -N '' -f ca; ssh-keygen -q -s ca -I id -n certified ed25519.pub
    { echo me $(line k.pub); echo you $(<rsa.pub); echo you $(<ecdsa.pub); echo certified cert-authority $(<ca.pub); } > allowed)sh");
  for (const std::string key : {"rsa", "ecdsa", "ed25519-cert.pub"}) {
    const std::string secret = "key=" + key + "; key=${key%-cert.pub};";
    repository.judges("G", "line k.pub > revoked; commit " + key);
    CHECK_FALSE(contains(repository.git("git verify-commit HEAD", "Good").err, "invalid"));
    repository.judges("B", secret + "cat $key.pub >> revoked");
    repository.judges("B", secret + "rm revoked; ssh-keygen -q -k -f revoked $key.pub");
    repository.judges("G", "rm revoked; ssh-keygen -q -k -f revoked");
    repository.judges("B", kAlter);
  }
  for (const std::string key : {"ed25519", "ca"}) {
    repository.judges("G", "rm -rf home; commit ed25519-cert.pub");
    repository.judges("B", "pqsig import " + key + ".pub -o part --force; pqsig trust revoke part.pub");
  }
  repository.judges("B",
                    "rm -r home; mkdir -p few; ln -s $(command -v git pqsig touch rm) few; PATH=$PWD/few");
}

TEST_CASE("a binary revocation list passes no key that it cannot judge", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  repository.judges("B", "rm revoked; ssh-keygen -q -k -f revoked; allow me $(line k.pub); commit k.key");
  repository.expect(1, "git verify-commit HEAD", "binary revocation list");
  repository.judges("G", "pqsig keygen -a ed25519 -o e; allow me $(line e.pub); commit e.key");
  repository.judges("B", "line e.pub > line; ssh-keygen -q -k -u -f revoked line");
}

TEST_CASE("an encrypted key asks on the terminal under git", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  repository.git("PQSIG_PASSPHRASE=word pqsig keygen -o e; allow me $(line e.pub)");
  CHECK(
      repository.run_on_terminal(kGit + "commit e.key < /dev/null", {{"Passphrase for", "word\n"}}).status ==
      0);
  repository.judges("G", "");
  repository.expect(128, kGit + "commit e.key", "PQSIG_PASSPHRASE");
}

TEST_CASE("dates mean the true time in summer too", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  repository.git(R"sh(for t in ecdsa ed25519; do ssh-keygen -q -t $t -N '' -f $t; done
    cp ecdsa held; cp ecdsa.pub held.pub; ssh-keygen -q -s ed25519 -I id -n me -V 20200615113000Z:20200615123000Z held.pub)sh");
  // The commit is from 14:00 there.
  const std::string berlin = "export TZ=CET-1CEST,M3.5.0,M10.5.0/3;";
  for (const std::string key : {"ed25519", "ecdsa"}) {
    const auto judges = [&](const char* letter, const char* dates) {
      repository.judges(
          letter, std::string(berlin).append("allow me '").append(dates).append("' $(<" + key + ".pub)"));
    };
    repository.git("commit " + key);
    judges("G", R"(valid-after="202006151200Z",valid-before="202006151200Z")");
    judges("G", R"(valid-after="202006151400",valid-before="202006151400")");
    judges("U", R"(valid-after="202006151230Z")");
    judges("U", R"(valid-before="202006151359")");
  }
  repository.judges("G", berlin + "allow me cert-authority $(<ed25519.pub); commit held-cert.pub");
}

TEST_CASE("a line that ssh-keygen takes for a comment allows nothing", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  for (const std::string type : {"ed25519", "ecdsa"}) {
    repository.judges("G", "t=" + type + R"sh(; rm -f id*; ssh-keygen -q -t $t -N '' -f id; commit id
      printf '# old\r\nme %s\r\n' "$(cut -d' ' -f-2 id.pub)" > allowed)sh");
    for (const std::string start : {R"(# old\r)", R"(\0)"}) {
      repository.git("printf '" + start + R"sh(me %s\n' "$(<id.pub)" > allowed)sh");
      repository.git(
          "for program in pqsig ssh-keygen; do [[ $(git -c gpg.ssh.program=$program log -1 --format=%G?) == "
          "U ]]; done");
    }
  }
}

TEST_CASE("revoking a key of pqsig's leaves colleagues' checks alone", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  repository.judges("G",
                    "ssh-keygen -q -t ed25519 -N '' -f id; allow you $(<id.pub); echo me $(line k.pub) >> "
                    "allowed; commit id; commit k.key");
  repository.judges(
      "B", "{ cat revoked; line k.pub; } > revoked-pqsig; git config gpg.ssh.revocationFile revoked-pqsig");
  repository.git("git -c gpg.ssh.program=ssh-keygen -c gpg.ssh.revocationFile=revoked verify-commit HEAD~");
}

TEST_CASE("git signs a push with a public line beside the key", "[cli][openssh]") {
  const Repository repository;
  if (!repository.start()) return;
  repository.git(R"sh(git init -q --bare remote; git -C remote config receive.certNonceSeed seed
    printf '#!/bin/sh\necho "status $GIT_PUSH_CERT_STATUS"\n' > remote/hooks/post-receive; chmod +x remote/hooks/post-receive
    git -C remote config gpg.ssh.allowedSignersFile "$PWD/allowed")sh");
  for (const std::string& scheme : shared_schemes(repository)) {
    repository.git(scheme + R"sh(export PQSIG_SSH_FORMAT=ssh-10.5; pqsig keygen --force -a $a -o e
      pqsig pubkey -k e.key --format ssh-10.5 > e.pub; allow me $(<e.pub); commit e.pub
      git -c user.signingkey="$PWD/e.pub" push --signed remote HEAD:refs/heads/trunk)sh",
                   "status G");
  }
}

TEST_CASE("a call from git prints nothing unless every check passed", "[cli][openssh]") {
  const Shell shell;
  shell.ok(kGit + "pqsig -Y sign -n git -f k.key f; allow me $(line k.pub); line k.pub > revoked");
  const std::string verify = "pqsig -Y verify -f allowed -s f.sig ";
  shell.ok(verify + "-n git -I me < f",
           "Good \"git\" signature for me with PQSIG-STERN-1+ED25519 key SHA256:");
  const std::vector<std::pair<int, std::string>> failures{
      {1, verify + "-n git -I you < f"},
      {1, verify + "-n file -I me < f"},
      {1, verify + "-n git -I me < allowed"},
      {1, verify + "-n git -I me -r <(cat revoked) < f"},
      {1, "pqsig -Y check-novalidate -n file -s f.sig < f"},
      {2, verify + "-n git -I me -r absent < f"},
      {2, verify + "-n git -I me -r '' < f"},
      {2, verify + "-n git -I me -r /dev/stdin < f"},
      {2, verify + "-n git -I me -r revoked -r /dev/null < f"},
      {2, verify + "-n git -I me stray -r revoked < f"},
      {2, verify + "-n git -I me -Overify-time=soon < f"},
      {2, verify + "-n git -I me -Oprint-pubkey=yes < f"},
      {2, verify + "-n git -I me --help < f"},
      {2, verify + "-n git < f"},
      {2, "pqsig -Y check-novalidate -n git -s f.sig -r revoked < f"},
      {2, "pqsig -Y check-novalidate -n git -s f < f"},
      {2, "pqsig -Y match-principals -f allowed -I me -n git"},
      {2, "pqsig -Y"},
      {2, "mkdir -p home/.config/pqsig/revoked; " + verify + "-n git -I me < f"},
  };
  for (const auto& failure : failures) {
    const Outcome outcome = shell.expect(failure.first, failure.second, "pqsig: error: ");
    CAPTURE(failure.second);
    CHECK(outcome.out.empty());
    CHECK_FALSE(contains(outcome.err, "usage:"));
  }
}

}  // namespace pqsig::test
