// Against the real sha256sum, sha512sum, shasum, BusyBox and openssl.
#include "cli/openssh.h"
#include "cli/pages.h"
#include "support/envelopes.h"

namespace pqsig::test {
namespace {

struct WithTree : Shell {
  WithTree() {
    ok(R"(mkdir -p dist/sub; echo 1 > dist/a; echo 2 > 'dist/sub/b c'; echo 3 > dist/sub.txt
          for name in a b; do pqsig keygen -a ed25519 -o $name --no-passphrase; done)");
  }
};

}  // namespace

TEST_CASE_METHOD(WithTree, "a list of checksums gives the very signature of its tree", "[cli][checksums]") {
  const auto matches_tree = [&](const std::string& program, const std::string& hash) {
    ok("export SOURCE_DATE_EPOCH=1; (cd dist; find . -type f -exec " + program +
       " {} +) > list\n"
       "cmp <(pqsig sign -k a.key --checksums list --name dist -o -) <(pqsig sign -k a.key --hash " +
       hash + " dist -o -)");
  };
  matches_tree("openssl dgst -sha256 -r", "sha256");
  ok(R"(touch dist/$'c\rr')");
  if (has_programs(*this, "shasum busybox")) {
    matches_tree("shasum -a 256", "sha256");
    matches_tree("busybox sha256sum", "sha256");
  }
  ok(R"(touch dist/$'Icon\r' dist/$'new\nline' 'dist/back\slash' dist/- 'dist/ space' dist/$'\xff')");
  matches_tree("sha256sum", "sha256");
  matches_tree("sha256sum --binary", "sha256");
  ok("touch 'dist/space '");
  matches_tree("sha512sum --tag", "sha512");
  ok("pqsig sign -k a.key --checksums - --name dist < list; pqsig checksums -p a.pub dist.pqsig > back\n"
     "cd dist; test $(sha512sum --strict -c ../back | wc -l) = 11");
}

TEST_CASE_METHOD(WithTree, "a co-signer needs only the checksums", "[cli][checksums]") {
  ok("pqsig sign -k a.key dist; pqsig checksums -p a.pub dist.pqsig > list; sed '1d' list > short");
  expect(2, "pqsig sign -k b.key --checksums short --name dist --append", "other content");
  ok("pqsig sign -k b.key --checksums list --name dist -o dist.pqsig --append; pqsig verify -p a.pub -p "
     "b.pub --threshold 2 dist");
  fails_with("usage", "sign -k b.key --checksums list", "name of its directory");
  fails_with("usage", "sign -k b.key --checksums list --name dist --hash sha512");
  fails_with("usage", "sign -k b.key --checksums <(sha256sum dist/a) --name dist", "made outside");
  fails_with("malformed-list", "sign -k b.key --checksums <(cat list list) --name dist", "line 4");
}

TEST_CASE_METHOD(WithTree, "checksums are printed only from a signature that passed", "[cli][checksums]") {
  const auto refused = [&](const std::string& arguments, const std::string& reason) {
    CHECK(expect(1, "pqsig checksums " + arguments, reason).out.empty());
    CHECK_FALSE(contains(expect(1, "pqsig --json checksums " + arguments, reason).out, "digest\""));
  };
  ok("pqsig sign -k a.key dist; cp dist.pqsig other.pqsig");
  refused("-p b.pub dist.pqsig", "unknown-key");
  refused("-p a.pub --context x dist.pqsig", "wrong-context");
  refused("-p a.pub --not-before 9999-01-01 dist.pqsig", "too-old");
  refused("-p a.pub other.pqsig", "wrong-name");
  ok("pqsig checksums -p a.pub --tree-name dist - < other.pqsig", "  sub/b c\n");

  ok("echo changed > dist/a; pqsig sign -k b.key dist -o - >> dist.pqsig");
  refused("-p a.pub -p b.pub --threshold 2 dist.pqsig", "below-threshold");
  ok("pqsig sign -k b.key --hash sha512 dist -o - >> other.pqsig");
  refused("-p a.pub -p b.pub --threshold 2 --any-name other.pqsig", "another kind");
}

TEST_CASE_METHOD(WithTree, "checksums says what sha256sum cannot check", "[cli][checksums]") {
  ok("pqsig sign -k a.key f; pqsig checksums -p a.pub f.pqsig | sha256sum -c", "f: OK");
  ok("mkdir empty; ln -s a dist/link; pqsig sign -k a.key dist empty");
  CHECK(expect(2, "pqsig checksums -p a.pub dist.pqsig", "cannot check: 'link'").out.empty());
  CHECK(expect(2, "pqsig checksums -p a.pub empty.pqsig", "lists no file").out.empty());
  ok("pqsig sign -k a.key --hash sha256-tree dist");
  CHECK(expect(2, "pqsig checksums -p a.pub dist.pqsig", "sha256-tree").out.empty());
  const Json json = ok("pqsig --json checksums -p a.pub dist.pqsig").json();
  CHECK(json["hash"].text() == "sha256-tree");
  CHECK(json["checksums"].at(0)["path"].text() == "a");
  CHECK(json["links"].texts() == std::vector<std::string>{"link"});
  CHECK(json["link_targets"].texts() == std::vector<std::string>{"a"});
}

TEST_CASE_METHOD(WithTree, "checksums prints only a name that passed", "[cli][checksums]") {
  ok("pqsig sign -k a.key --name other f; pqsig sign -k b.key f");
  CHECK(ok("pqsig checksums -p a.pub -p b.pub f.pqsig").out == ok("sha256sum f").out);
}

TEST_CASE_METHOD(WithTree, "checksums escapes names for a terminal alone", "[cli][checksums]") {
  ok("touch dist/$'\\e[31m' 'dist/ x'; pqsig sign -k a.key dist; pqsig checksums -p a.pub dist.pqsig > list;"
     "pqsig sign -k b.key --checksums list --name dist --append; cd dist; sha256sum -c ../list");
  const TerminalOutcome shown = run_on_terminal("pqsig checksums -q -p a.pub dist.pqsig");
  CHECK(contains(shown.screen, "[31m"));
  CHECK_FALSE(contains(shown.screen, "\x1b[31m"));
}

TEST_CASE_METHOD(WithTree, "a list is signed with the care that its tree would get", "[cli][checksums]") {
  const std::string list = "(cd dist; find . -type f -exec sha256sum {} +) > list;";
  ok(list + "pqsig sign -k a.key --checksums list --name dist; pqsig verify -p a.pub dist");
  fails_with("exists", "sign -k a.key --checksums list --name dist -o list --force", "one of the inputs");
  for (const std::string planted : {"cp a.key dist/x", "touch dist/.pqsig-1-0.tmp"}) {
    ok("rm -f dist/x; " + planted + ";" + list);
    fails_with("secret-in-content", "sign -k a.key --checksums list --name dist");
  }
  ok("rm dist/.pqsig*; pqsig keygen --no-passphrase; cp home/.config/pqsig/default.key dist/x;" + list);
  fails_with("secret-in-content", "sign --checksums list --name dist");
}

TEST_CASE_METHOD(WithTree, "a list that was made twice in its own directory is refused", "[cli][checksums]") {
  ok("rm -r dist/sub; cd dist; sha256sum * >SUMS; pqsig sign -k ../a.key --checksums SUMS --name dist -o "
     "../once\n"
     "LC_ALL=C; sha256sum * >SUMS; cp SUMS ..");
  for (const std::string list : {"dist/SUMS", "SUMS"})
    fails_with("malformed-list", "sign -k a.key --name dist --checksums " + list,
               "line 1: 'SUMS' is the name of");
  CHECK_FALSE(exists("dist.pqsig"));
}

TEST_CASE_METHOD(WithTree, "what shasum leaves in doubt is not signed", "[cli][checksums]") {
  if (!has_programs(*this, "shasum")) return;
  ok(R"(touch dist/$'Icon\r')");
  const auto from = [](const std::string& options) {
    return "sign -k a.key --name dist --checksums <(cd dist; shasum -a 256 " + options +
           " a I* sub.txt sub/*)";
  };
  fails_with("malformed-list", from(""), "line 2: ends in a CR");
  fails_with("malformed-list", from("-U"), "line 1: is neither");
  ok("pqsig " + from("--tag") + "; pqsig verify -p a.pub dist");
}

// As the recipe says to write it for GNU, for macOS and for BusyBox. No shell option stops it early.
TEST_CASE_METHOD(WithTree, "the recipe's check fails unless it has checked every file", "[cli][checksums]") {
  if (!has_programs(*this, "shasum busybox dash")) return;
  const std::string recipe = code_blocks("recipes", "Signing without the files", "sh").at(1);
  REQUIRE(contains(recipe, "sha256sum --strict"));
  ok("cp a.pub offline.pub; mv dist original");
  const auto check_after = [](const std::string& before_signing, const std::string& afterwards) {
    return "rm -rf dist dist.pqsig; cp -R original dist; " + before_signing +
           "; pqsig sign -q -k a.key dist; " + afterwards + "; dash check.sh";
  };
  for (const char* program : {"sha256sum --strict", "shasum -a 256 --strict", "busybox sha256sum"}) {
    CAPTURE(program);
    write("check.sh", replaced(recipe, "sha256sum --strict", program));
    ok(check_after(":", ":"), "sub/b c: OK");
    expect(1, check_after(":", "echo >>dist/a"), "a: FAILED");
    expect(1, check_after("touch 'dist/x\\y'", "echo >>'dist/x\\y'"), "FAILED");
    expect(1, check_after(":", "rm dist.pqsig"), "no-signature");
    expect(2, check_after("rm -r dist/*", "touch dist/added"), "lists no file");
    expect(2, check_after("ln -s a dist/link", "ln -sf /etc/passwd dist/link"), "'link'");
  }
}

}  // namespace pqsig::test
