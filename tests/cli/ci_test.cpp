// The action, and the jobs of docs/ci.md, against a release that is served on loopback.
#include <regex>
#include <sstream>

#include "cli/shell.h"
#include "support/envelopes.h"

namespace pqsig::test {
namespace {

std::string on_runner(const std::string& script) {
  return "checkout='" + source_path("") + "'; source \"$checkout/tests/support/release_server.sh\"\n" +
         script;
}

// The code blocks in one language, from one section of the page.
std::vector<std::string> blocks(const std::string& title, const std::string& language) {
  std::istringstream page(read_text(source_path("docs/ci.md")));
  std::vector<std::string> found;
  bool in_section = false;
  bool in_block = false;
  for (std::string line; std::getline(page, line);) {
    if (starts_with(line, "## ")) in_section = line == "## " + title;
    if (starts_with(line, "```")) {
      in_block = in_section && line == "```" + language;
      if (in_block) found.emplace_back();
    } else if (in_block) {
      found.back() += line + "\n";
    }
  }
  CAPTURE(title, language);
  REQUIRE_FALSE(found.empty());
  return found;
}

// A YAML block of the section, as a shell script.
std::string job(const Shell& shell, const std::string& title, size_t index = 0) {
  shell.write("job.yml", blocks(title, "yaml").at(index));
  return shell.ok("awk -f '" + source_path("tests/support/job_commands.awk") + "' job.yml").out;
}

// A project with its key, and a release whose files have awkward names.
void make_project(const Shell& shell) {
  shell.ok(blocks("The key", "sh").at(0));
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
  if [[ $2 == download ]]; then cp "assets/$7" "assets/$9" .; return; fi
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
  shell.ok(on_runner("pinned; command -v pqsig"), "runner/pqsig-action/bin/pqsig");
  shell.ok(on_runner(R"sh(ACTION_REPOSITORY= action url="$ARCHIVE_URL" \
    sha256="$(printf '%064d  other.tar.gz\r\n %s  this.tar.gz\r\n\r\n' 0 "${ARCHIVE_SHA256^^}")")sh"));
  refuses("echo >>\"$served/$top.tar.gz\"; pinned", "which the input sha256 does not list");
  refuses("action sha256=${ARCHIVE_SHA256:1}", "64 hex digits");
  refuses("action sha256=' '", "64 hex digits");
  refuses("action url=$ARCHIVE_URL", "url needs sha256");
  refuses("pinned url=$ARCHIVE_URL.gone", "cannot download");
  refuses("ACTION_REPOSITORY= pinned", "give url");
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
  for (const char* input : {"command", "paths", "key", "passphrase", "public-key", "context", "name",
                            "tree-name", "signature", "follow-links", "threshold", "sha256", "url"}) {
    const std::string variable = shell.ok("printf %s " + std::string(input) + " | tr a-z- A-Z_").out;
    CHECK(contains(definition, "INPUT_" + variable + ": ${{ inputs." + input + " }}\n"));
  }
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
  fails(1, "command=sign key=\"$(<k.key)\" paths=g tree-name=g", "are for command: verify");
  fails(1, "command=sign paths=g", "key is empty");
  fails(1, "command=sign key=\"$(<k.key)\" paths=g threshold=2", "threshold needs public-key");
  fails(1, "command=sign key=\"$(<other.key)\" public-key=k.pub paths=g", "g: FAILED");
}

TEST_CASE("the GitHub release job works as written", "[cli][ci]") {
  const Shell shell;
  make_project(shell);
  const std::string script = on_runner(kGitHub + job(shell, "GitHub Actions"));
  shell.ok(script);
  const std::string by_hand = "cd assets; cp ../ci.pub .\n" + blocks("GitHub Actions", "sh").at(0);
  const std::string in_a_job = on_runner(kGitHub + job(shell, "GitHub Actions", 1));
  shell.ok(by_hand, "app_1.2_rc1.deb: OK");
  shell.ok(in_a_job, "app-1.2.tar.gz: OK");
  shell.ok(
      "cd assets; for f in my* latest*; do pqsig verify -p ci.pub --context group/app -s dist.pqsig $f; done",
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
  const std::vector<std::string> commands = blocks("GitLab CI", "sh");
  const std::string variables =
      "CI_PROJECT_PATH=group/app CI_COMMIT_TAG=v1.2; export PQSIG_SECRET_KEY=$(" + commands.at(0) + ")\n";
  const std::string script = job(shell, "GitLab CI");
  CHECK(contains(shell.read("job.yml"), "rules:\n    - if: $CI_COMMIT_TAG\n"));
  shell.expect(1, on_runner(variables + "echo >>\"$served/$top.tar.gz\"\n" + script), "did NOT match");
  shell.ok(on_runner(variables + script));
  shell.ok("cp dist/app-1.2.tar.gz .\n" + commands.at(1), "app-1.2.tar.gz: OK");
  shell.ok(on_runner(variables + "CI_COMMIT_TAG=v1.1\n" + script));
  shell.expect(1, commands.at(1), "wrong-name");
}

}  // namespace pqsig::test
