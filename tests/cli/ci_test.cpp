// The action, and the commands of docs/ci.md and docs/install.md, against a release that is served on
// loopback.
#include <regex>

#include "cli/pages.h"
#include "support/envelopes.h"

namespace pqsig::test {
namespace {

// A YAML block of the section, as a shell script.
std::string job(const Shell& shell, const std::string& title, size_t index = 0) {
  shell.write("job.yml", code_blocks("ci", title, "yaml").at(index));
  return shell.ok("awk -f '" + source_path("tests/support/job_commands.awk") + "' job.yml").out;
}

// A project with its key, and a release whose files have awkward names.
void make_project(const Shell& shell) {
  shell.ok(code_blocks("ci", "The key", "sh").at(0));
  shell.write("Makefile",
              "dist:\n\tmkdir dist\n"
              "\tfor f in app-1.2.tar.gz 'app_1.2~rc1.deb' 'my app [x].zip' .hidden; do echo $$f "
              ">\"dist/$$f\"; done\n"
              "\tln -s app-1.2.tar.gz dist/latest.tar.gz\n");
}

// What GitHub does is as its documentation describes it.
constexpr const char* kGitHub = R"sh(
GITHUB_REF_NAME=v1.2 GITHUB_SHA=0123abc
declare -A github=([repository]=group/app [token]=none [sha]=$GITHUB_SHA [ref_name]=$GITHUB_REF_NAME)
declare -A secrets=([PQSIG_SECRET_KEY]=$(<ci.key)) vars=([ARCHIVE_SHA256]=$ARCHIVE_SHA256)
gh() {
  rm -rf assets; mkdir assets; for f in "${@:6}"; do cp "$f" "assets/$(basename "$f" | tr '~ []' .)"; done
}
checkout() { :; }
upload-artifact() {
  mkdir artifact && cp -RL dist dist.pqsig artifact && rm -r dist dist.pqsig
  [[ $* == *include-hidden-files=true* ]] || rm artifact/dist/.hidden
}
download-artifact() { mv artifact/* .; }
)sh";

}  // namespace

TEST_CASE("the action installs only the archive that is pinned", "[cli][ci]") {
  const Shell shell;
  const auto refuses = [&](const std::string& script, const std::string& message) {
    shell.expect(1, "rm -rf runner;" + on_runner(script), message);
    CHECK_FALSE(shell.exists("runner/pqsig-action"));
  };
  shell.ok(on_runner("pinned follow-links=false; command -v pqsig"), "runner/pqsig-action/bin/pqsig");
  shell.ok(on_runner(R"sh(ACTION_REPOSITORY= action url="$ARCHIVE_URL" \
    sha256="$(printf '%064d  other.tar.gz\r\n %s  this.tar.gz\r\n\r\n' 0 "${ARCHIVE_SHA256^^}")")sh"));
  refuses("echo >>\"$served/$top.tar.gz\"; pinned", "which the input sha256 does not list");
  refuses("action sha256=${ARCHIVE_SHA256:1}", "64 hex digits");
  refuses("action sha256=' '", "64 hex digits");
  refuses("action url=$ARCHIVE_URL", "url needs sha256");
  refuses("pinned url=$ARCHIVE_URL.gone", "if its repository is private, give token");
  refuses("ACTION_REPOSITORY= pinned", "give url");
}

TEST_CASE("the action downloads again after a reset connection", "[cli][ci]") {
  const Shell shell;
  shell.ok(on_runner("touch served/reset; pinned"), "reset by peer");
}

TEST_CASE("the action installs from a private repository and keeps the token to its API", "[cli][ci]") {
  const Shell shell;
  const auto privately = [](const std::string& script) {
    return on_runner("printf s3cret >served/token;" + script);
  };
  const Outcome installed = shell.ok(privately("touch served/reset; pinned token=s3cret; pqsig --version"));
  CHECK_FALSE(contains(installed.out + installed.err, "s3cret"));
  shell.ok(privately("ACTION_REPOSITORY= pinned token=s3cret url=$ARCHIVE_URL"));
  shell.expect(1, privately("pinned token=wrong"), "that the token may read");
  shell.expect(1, privately("pinned token=s3cret url=$ARCHIVE_URL.gone"), "has no file");
  shell.expect(1, privately("pinned token=s3cret url=${ARCHIVE_URL/127.0.0.1/localhost}"),
               "must have the form");
  shell.expect(1, privately("action token=s3cret"), "token needs sha256");
}

TEST_CASE("the action and the workflows pin each action that they use", "[cli][ci]") {
  const Shell shell;
  const std::string uses = "cd '" + source_path("") + "'; grep -rh uses: action.yml .github docs/ci.md";
  shell.ok(uses, "actions/cache@");
  CHECK(shell.run(uses + R"( | grep -vE 'uses: (\./|OWNER/pqsig@COMMIT|\S+@[0-9a-f]{40} # v\S+)$')")
            .out.empty());
}

TEST_CASE("the action caches a build under a name that follows its sources", "[cli][ci]") {
  const Shell shell;
  shell.ok(on_runner(R"sh(
    mkdir copy; cp -R "$checkout"/{CMakeLists.txt,app,lib,scripts,third_party} copy
    for folder in "$checkout" copy; do bash "$folder/scripts/action.sh" plan; done
    [[ $(grep ^key= "$GITHUB_OUTPUT" | sort -u | wc -l) == 1 ]]
    echo >>copy/app/main.cpp; bash copy/scripts/action.sh plan
    [[ $(grep ^key= "$GITHUB_OUTPUT" | sort -u | wc -l) == 2 ]]
    cp -R "packed/$top" "$(grep -m 1 ^folder= "$GITHUB_OUTPUT" | cut -d = -f 2-)"
    action command=sign key="$(<k.key)" public-key=k.pub paths=f)sh"),
           "f: OK");
}

TEST_CASE("the action signs and verifies, and its inputs stay text", "[cli][ci]") {
  const Shell shell;
  shell.ok(R"(mkdir d; touch 'd/a b' 'd/$(touch ran)' 'e[1]' e1 ./--help ./-
    PQSIG_PASSPHRASE='$x `y`' pqsig keygen -o locked)");
  shell.ok(on_runner(R"sh(
    shared=(paths=$'d/*\r\n\n  e[1]\n--help\n-\n' context='--json "; touch ran; $(touch ran)')
    pinned command=sign key="$(<locked.key)" passphrase='$x `y`' "${shared[@]}"
    pinned command=verify public-key="$(<locked.pub)" "${shared[@]}")sh"),
           "::stop-commands::");
  shell.ok(
      R"(pqsig verify -p locked.pub --context='--json "; touch ran; $(touch ran)' d/* e1 'e[1]' ./--help ./-)");
  CHECK_FALSE(shell.exists("ran"));

  const std::string definition = read_text(source_path("action.yml"));
  CHECK_FALSE(std::regex_search(definition, std::regex(R"(run: (\||>|.*\$\{\{))")));
}

TEST_CASE("the action takes a key's text as text in every form", "[cli][ci]") {
  const Shell shell;
  shell.ok("pqsig sign -k k.key f; pqsig keygen -a ed25519 -o e; pqsig pubkey -k e.pub --format ssh > line");
  shell.ok(on_runner(R"sh(pinned command=verify paths=f public-key="$(base64 -w0 k.pub)")sh"));
  shell.expect(1, on_runner(R"sh(line=$(<line)
    mkdir -p "$(dirname "$line")"; cp k.pub "$line"; pinned command=verify paths=f public-key="$line")sh"),
               "unknown-key");
  shell.expect(1, on_runner("pinned command=verify paths=f public-key=k.pub key=x"),
               "key is for command: sign");
}

TEST_CASE("the action passes on each input that it declares and documents", "[cli][ci]") {
  const Shell shell;
  shell.ok(on_runner(R"sh(
    pinned
    for input in $(sed -n '/^inputs:/,/^runs:/s/^  \([a-z0-9-]*\):$/\1/p' "$checkout/action.yml"); do
      grep -F "INPUT_$(tr a-z- A-Z_ <<<"$input"): \${{ inputs.$input }}" "$checkout/action.yml"
      grep "^| .*\`$input\`.* | " "$checkout/docs/ci.md"
      [[ $input =~ ^(command|sha256|url|token)$ ]] ||
        grep -F "$input would be ignored" <(pinned "$input=x")
    done)sh"),
           "not-before would be ignored");
}

TEST_CASE("the action's ** finds an altered file at any depth", "[cli][ci]") {
  const Shell shell;
  shell.ok(on_runner(R"sh(
    mkdir -p dist/{a/b/c,.hidden,'my [x]',empty} elsewhere; ln -s ../elsewhere dist/linked
    files=(dist/{top,.dot,a/one,a/b/c/deep,.hidden/in,'my [x]/in',linked/in,$'a/two\nlines'}.zip)
    touch "${files[@]}" dist/a/other.txt
    pinned command=sign key="$(<k.key)" paths='dist/**/*.zip'
    [[ ! -e dist/a/other.txt.pqsig ]]
    verify() { pinned command=verify public-key=k.pub paths="$1"; }
    verify 'dist/**/*.zip'
    for file in "${files[@]}"; do
      echo altered >"$file"
      grep 'FAILED (modified)' <(verify 'dist/**/*.zip')
      : >"$file"
    done
    for pattern in 'dist/**' 'dist/**/*' "$PWD/d*/**/a/**/*.txt" '**/other.txt'; do
      grep 'other.txt: FAILED' <(verify "$pattern")
    done
    pinned command=sign key="$(<k.key)" paths='dist/**'
    verify 'dist/**/*')sh"),
           "dist/a/other.txt: OK");
}

TEST_CASE("the action's patterns pass over nothing in silence", "[cli][ci]") {
  const Shell shell;
  shell.ok("mkdir -p d/sub; touch d/a.zip d/.b.zip d/sub/c.zip; pqsig sign -k k.key d/a.zip d/sub/c.zip");
  const auto verify = [&](int status, const std::string& pattern, const std::string& message) {
    return shell.expect(status,
                        on_runner("pinned; INPUT_COMMAND=verify INPUT_PUBLIC_KEY=k.pub INPUT_PATHS='" +
                                  pattern + "' unprivileged bash \"$checkout/scripts/action.sh\" run"),
                        message);
  };
  verify(1, "d/*.zip", "d/.b.zip: FAILED");
  verify(1, "d/**/*.tar", "nothing matches");
  verify(1, "d/**.zip", "must stand alone");
  shell.ok("pqsig sign -k k.key d/.b.zip");
  verify(0, "d/.*", "d/.b.zip: OK");
  shell.ok("chmod 0 d/sub");
  verify(1, "d/**/*.zip", "cannot search all of");
  verify(1, "d/*/*.zip", "cannot enter");
  shell.ok("chmod 100 d/sub");
  verify(1, "d/*/*.zip", "cannot list");
  shell.ok("chmod 700 d/sub; ln -s .. d/sub/loop");
  verify(1, "d/**/*.zip", "cannot search all of");
}

TEST_CASE("the action leaves out what exclude names and waives a name only on request", "[cli][ci]") {
  const Shell shell;
  shell.ok(on_runner(R"sh(
    mkdir d; touch d/{app,a.log,'b c'}
    pinned command=sign key="$(<k.key)" public-key=k.pub paths=d/ name=v1 exclude=$'*.log\r\n\nb c'
    rm d/a.log 'd/b c'
    pinned command=verify public-key=k.pub paths=d tree-name=v1
    pinned command=verify public-key=k.pub paths=d any-name=true
    mkdir out; touch out/{app,secret.env}
    pinned command=sign key="$(<k.key)" public-key=k.pub paths='out/*' exclude='*.env'
    test -e out/app.pqsig -a ! -e out/secret.env.pqsig)sh"));
  shell.expect(1, on_runner("pinned command=verify public-key=k.pub paths=d tree-name=v2 any-name=false"),
               "wrong-name");
}

TEST_CASE("the action passes on outside-links and any-name to sign, and not-before to verify", "[cli][ci]") {
  const Shell shell;
  shell.ok("mkdir d; touch d/app; ln -s ../f d/link");
  const std::string sign = R"sh(pinned command=sign key="$(<k.key)" public-key=k.pub )sh";
  const std::string verify = "pinned command=verify public-key=k.pub ";
  shell.expect(2, on_runner(sign + "paths=d"), "--outside-links");
  shell.ok(on_runner(sign + "paths=d outside-links=true"), "d: OK");
  shell.expect(1, on_runner(verify + "paths=d"), "outside-link");
  shell.ok(on_runner("SOURCE_DATE_EPOCH=1700000000 " + sign + "paths=f any-name=true"));
  shell.ok("mv f g; mv f.pqsig g.pqsig");
  shell.ok(on_runner(verify + "paths=g not-before=2023-01-01"), "g: OK");
  shell.expect(1, on_runner(verify + "paths=g not-before=2024-01-01"), "g: FAILED");
}

TEST_CASE("the action signs and verifies under a policy", "[cli][ci]") {
  const Shell shell;
  shell.ok(R"(for name in second stranger; do pqsig keygen -o $name --no-passphrase; done
    pqsig policy new -o policy.json --context acme/app --threshold 2 k.pub second.pub)");
  const auto sign_as = [](const std::string& name) {
    return on_runner("pinned command=sign policy=policy.json paths=f key=\"$(<" + name + ".key)\"");
  };
  const std::string verify = on_runner("pinned command=verify policy=policy.json paths=f");
  shell.expect(2, sign_as("stranger"));
  shell.ok(sign_as("k"));
  shell.expect(1, verify, "f: FAILED");
  shell.ok(sign_as("second"));
  shell.ok(verify, "f: OK");

  const auto pinned_to = [](const std::string& pin) {
    return on_runner("pinned command=verify policy=policy.json paths=f fingerprint=" + pin);
  };
  const std::string approve = "for key in k second; do pqsig policy sign -k $key.key policy.json; done";
  const std::string first = shell.fingerprint("policy.json");
  shell.ok(approve + "; pqsig policy add policy.json stranger stranger.pub");
  shell.expect(1, pinned_to(first), "does not follow from the pinned version");
  shell.ok(approve);
  shell.ok(pinned_to(first), "f: OK");
  shell.expect(1, pinned_to(""), "fingerprint is empty");
}

TEST_CASE("only pqsig inherits the action's key and passphrase", "[cli][ci]") {
  const Shell shell;
  shell.ok("PQSIG_PASSPHRASE=s3cret pqsig keygen -o locked");
  shell.ok(on_runner(R"sh(
    mkdir spies
    for tool in awk curl dirname getconf mktemp tar tr uname; do
      printf '#!/bin/sh\nenv >>"%s"\nexec "%s" "$@"\n' "$PWD/seen" "$(command -v $tool)" >spies/$tool
    done
    chmod +x spies/*
    export PATH=$PWD/spies:$PATH
    PQSIG_PASSPHRASE=s3cret pinned command=sign key="$(<locked.key)" passphrase=s3cret public-key=locked.pub paths=f)sh"),
           "f: OK");
  const std::string seen = shell.read("seen");
  CHECK(contains(seen, "INPUT_COMMAND=sign"));
  CHECK_FALSE(contains(seen, "s3cret"));
  CHECK_FALSE(contains(seen, "SECRET KEY"));
}

// With stand-ins for two of its tools, under which the drive D: is a folder of that name.
TEST_CASE("under Git Bash the action installs the zip and takes Windows's paths", "[cli][ci]") {
  const Shell shell;
  shell.write("tools/uname", "#!/bin/sh\necho MINGW64_NT-10.0 x86_64\n");
  shell.write("tools/cygpath", R"sh(#!/bin/sh
    if [ "$1" = -u ]; then printf %s "$2" | tr '\\' /; else printf '%s\n' "$2" | tr / '\\'; fi)sh");
  shell.ok(on_runner(R"sh(
    chmod +x tools/*; mkdir -p D:/out dist/sub; touch D:/out/a.zip dist/sub/b.zip
    archive=$served/pqsig-$version-windows-x86_64.zip
    (cd packed; python3 -m zipfile -c "$archive" "$top")
    PATH=$PWD/tools:$PATH RUNNER_TEMP=${RUNNER_TEMP////\\} action sha256="$(sha256sum <"$archive")" command=sign \
      key="$(<k.key)" public-key=k.pub paths=$'D:\\out\\*.zip\ndist\\**\\*.zip'
    [[ -e D:/out/a.zip.pqsig ]]
    grep -F 'runner\pqsig-action\bin' "$GITHUB_PATH")sh"),
           "dist/sub/b.zip: OK");
}

TEST_CASE("the action fails unless it verified all that it was asked to", "[cli][ci]") {
  const Shell shell;
  shell.ok("pqsig keygen -o other --no-passphrase; pqsig sign -k k.key f; cp f g");
  const auto fails = [&](int status, const std::string& inputs, const std::string& message) {
    shell.expect(status, on_runner("export PQSIG_PUBLIC_KEY=$(<k.pub); pinned " + inputs), message);
  };
  fails(1, "public-key=k.pub paths=f", "give command");
  fails(1, "command=check public-key=k.pub paths=f", "command must be");
  fails(1, "command=verify public-key=k.pub", "paths is empty");
  fails(1, "command=verify public-key=k.pub paths=$'f\\nnone*'", "nothing matches the path 'none*'");
  fails(1, "command=verify paths=f", "public-key is empty");
  fails(1, "command=verify public-key=other.pub paths=f", "FAILED");
  fails(1, "command=verify public-key=k.pub paths=$'f\\ng'", "g: FAILED");
  fails(1, "command=verify public-key=k.pub paths=f context=other", "FAILED");
  fails(1, "command=verify public-key=k.pub paths=f name=other", "FAILED");
  fails(1, "command=verify public-key=$'k.pub\\nother.pub' paths=f threshold=2", "FAILED");
  fails(1, "command=verify public-key=k.pub paths=f tree-name=f", "FAILED");
  fails(1, "command=verify public-key=k.pub paths=f follow-links=yes", "true or false");
  fails(1, "command=sign key=\"$(<k.key)\" paths=g tree-name=g", "tree-name is for command: verify");
  fails(1, "command=sign key=\"$(<k.key)\" paths=g not-before=1d", "not-before is for command: verify");
  fails(1, "command=verify policy=p.json public-key=k.pub paths=f", "public-key is replaced by policy");
  fails(1, "command=verify policy=p.json context=c paths=f", "context is replaced by policy");
  fails(1, "command=sign paths=g", "key is empty");
  fails(1, "command=sign key=\"$(<k.key)\" paths=g threshold=2", "threshold needs public-key");
  fails(1, "command=sign key=\"$(<other.key)\" public-key=k.pub paths=g", "g: FAILED");
}

TEST_CASE("the GitHub release job works as written", "[cli][ci]") {
  const Shell shell;
  make_project(shell);
  const std::string script = on_runner(kGitHub + job(shell, "GitHub Actions"));
  shell.ok(script);
  const std::string by_hand = "cd assets; cp ../ci.pub .\n" + code_blocks("ci", "GitHub Actions", "sh").at(0);
  const std::string in_a_job =
      on_runner(kGitHub + ("cp assets/{app-1.2.tar.gz,dist.pqsig} .\n" + job(shell, "GitHub Actions", 1)));
  shell.ok(by_hand, "app_1.2_rc1.deb: OK");
  shell.ok(in_a_job, "app-1.2.tar.gz: OK");
  shell.ok(
      "cd assets; for f in my* latest*; do "
      "pqsig verify -p ci.pub --context group/app --tree-name v1.2 -s dist.pqsig $f; done",
      "my_app__x_.zip: OK");

  shell.ok(replaced(script, "GITHUB_REF_NAME=v1.2", "GITHUB_REF_NAME=v1.1"));
  shell.expect(1, by_hand, "wrong-name");
  shell.expect(1, in_a_job, "wrong-name");
  shell.expect(1, "touch 'dist/app 1.2~rc1.deb';" + script, "two files would be named");
}

TEST_CASE("the GitHub artifact jobs work as written", "[cli][ci]") {
  const Shell shell;
  make_project(shell);
  shell.ok(on_runner(kGitHub + job(shell, "A directory as a GitHub artifact")), "dist: OK");
}

TEST_CASE("the GitLab job works as written", "[cli][ci]") {
  const Shell shell;
  make_project(shell);
  const std::vector<std::string> commands = code_blocks("ci", "GitLab CI", "sh");
  const std::string variables =
      "CI_PROJECT_PATH=group/app CI_COMMIT_TAG=v1.2; export PQSIG_SECRET_KEY=$(" + commands.at(0) + ")\n";
  const std::string script = job(shell, "GitLab CI");
  CHECK(contains(shell.read("job.yml"), "rules:\n    - if: $CI_COMMIT_TAG\n"));
  shell.expect(1, on_runner(variables + "echo >>\"$served/$top.tar.gz\"\n" + script), "did NOT match");
  shell.ok(on_runner(variables + "touch served/reset\n" + script), "reset by peer");
  for (const char* posix_shell : kPosixShells) {
    shell.write("job.sh", "set -e\n" + script);
    shell.ok(
        on_runner(variables + "export CI_PROJECT_PATH CI_COMMIT_TAG ARCHIVE_SHA256; rm -r dist dist.pqsig\n" +
                  "as_recipient " + posix_shell + " job.sh"),
        "dist/: OK");
  }
  shell.ok("cp dist/app-1.2.tar.gz .\n" + commands.at(1), "app-1.2.tar.gz: OK");
  shell.ok(on_runner(variables + "CI_COMMIT_TAG=v1.1\n" + script));
  shell.expect(1, commands.at(1), "wrong-name");
}

TEST_CASE("the install commands work in any POSIX shell and install only what is listed", "[cli][ci]") {
  const std::string commands = code_blocks("install", "The self-contained binary", "sh").at(0);
  for (const char* posix_shell : kPosixShells) {
    const Shell shell;
    shell.write("install.sh",
                "sudo() { \"$@\"; }\n" + replaced(commands, "/usr/local", shell.path("prefix")));
    // Systems differ in the mode of these folders, and in which of them is a link.
    shell.ok("mkdir -p prefix/{man,share}; mkdir -m 775 prefix/bin; ln -s ../man prefix/share/man");
    const auto install_after = [&](const std::string& event) {
      return on_runner(R"sh(
        cp "$served/$top.tar.gz" .; sed -i "s/linux-x86_64/linux-$(uname -m)/" install.sh
        { sha256sum "$top.tar.gz"; printf '%064d  other.tar.gz\n' 0; } >SHA256SUMS
        PATH=$PWD/prefix/bin:$PATH;)sh" +
                       event + "; as_recipient " + posix_shell + " install.sh");
    };
    shell.expect(1, install_after("echo >>$top.tar.gz"), "FAILED");
    shell.expect(1, install_after("sed -i 1d SHA256SUMS"));
    CHECK_FALSE(shell.exists("prefix/bin/pqsig"));
    shell.ok(install_after(":"), "pqsig " + std::string(version()));
    shell.ok("test -L prefix/share/man; test -f prefix/man/man1/pqsig.1; stat -c %a prefix/bin", "775");
  }
}

}  // namespace pqsig::test
