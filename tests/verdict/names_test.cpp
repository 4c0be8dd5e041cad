// The rules for names, trees and lists, on content that has no file behind it.
#include "base/buffer.h"
#include "math/digest.h"
#include "pqsig/time.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"
#include "verdict/judge.h"

namespace pqsig::test {
namespace {

Content file_named(const std::string& name, const std::string& text = "data") {
  Content file;
  file.path = file.name = name;
  file.hashes.add(Hash::kSha256);
  file.digests = copy_of(sha256(as_bytes(text)));
  return file;
}

// Each entry is "PATH" for a file, or "PATH>TARGET" for a link, in order.
Content tree_named(const std::string& name, const std::vector<std::string>& entries) {
  Content tree = file_named(name);
  tree.directory = true;
  for (const std::string& entry : entries) {
    const size_t arrow = entry.find('>');
    if (arrow == std::string::npos) {
      tree.nodes.push_back({entry, tree.digests, EntryType::kFile});
    } else {
      tree.nodes.push_back(
          {entry.substr(0, arrow), copy_of(as_bytes(entry.substr(arrow + 1))), EntryType::kLink});
    }
  }
  return tree;
}

struct Signed {
  explicit Signed(const Content& content) {
    Statement statement;
    statement.directory = content.directory;
    statement.name = content.name;
    statement.digest = content.digests;
    statement.entries = content.entries(Hash::kSha256);
    signature = sign_statement(key, statement.encode());
  }

  // `suggested` is the signature file's name without its suffix.
  std::string verdict_on(const Content& content, const std::string& suggested = "") const {
    const Demands demands(keys, options, {/*is_chosen=*/true, suggested}, /*clock=*/0);
    return std::string(
        to_string(judge(Claims(demands, as_bytes(signature), "", 1), content, demands, 1).reason));
  }

  SecretKey key = new_key();
  TrustedKeys keys = trusting({key});
  VerifyOptions options;
  std::string signature;
};

}  // namespace

TEST_CASE("a file is expected under its own name and a stream under its signature's", "[verdict]") {
  Signed file(file_named("v1"));
  CHECK(file.verdict_on(file_named("v1"), "v2") == "ok");
  CHECK(file.verdict_on(file_named("v2"), "v1") == "wrong-name");
  CHECK(file.verdict_on(file_named(""), "v1") == "ok");
  CHECK(file.verdict_on(file_named(""), "v2") == "wrong-name");
  CHECK(file.verdict_on(file_named("")) == "wrong-name");
  file.options.any_name = true;
  CHECK(file.verdict_on(file_named("v2")) == "ok");
  CHECK(file.verdict_on(file_named("v2", "other")) == "modified");
}

TEST_CASE("a stored signature without a name passes until one is demanded", "[verdict]") {
  for (const std::string name : {"", ".", ".."}) {
    Signed tree(tree_named(name, {"a"}));
    CHECK(tree.verdict_on(tree_named("any", {"a"})) == "ok");
    tree.options.tree_name = "any";
    CHECK(tree.verdict_on(tree_named("any", {"a"})) == "wrong-name");
  }
}

TEST_CASE("a file that was signed as a dot has that name", "[verdict]") {
  const SecretKey key = new_key();
  const auto digest = sha256(as_bytes("data"));
  Statement file;
  file.name = ".";
  file.digest = digest;
  CHECK(verdict(trusting({key}), "data", sign_statement(key, file.encode())) == "wrong-name");
}

TEST_CASE("a tree's name is compared for the whole and for a part and for one entry", "[verdict]") {
  Signed tree(tree_named("v1", {"a", "b"}));
  CHECK(tree.verdict_on(tree_named("v1", {"a", "b"}), "v2") == "ok");
  CHECK(tree.verdict_on(tree_named("v2", {"a", "b"}), "v1") == "wrong-name");
  CHECK(tree.verdict_on(file_named("a"), "v1") == "ok");
  CHECK(tree.verdict_on(file_named("a"), "v2") == "wrong-name");
  CHECK(tree.verdict_on(file_named("a")) == "wrong-name");
  CHECK(tree.verdict_on(file_named("c"), "v1") == "not-listed");
  CHECK(tree.verdict_on(tree_named("v1", {"a"}), "v1") == "modified");
  tree.options.ignore_missing = true;
  CHECK(tree.verdict_on(tree_named("downloads", {"a"}), "v1") == "ok");
  CHECK(tree.verdict_on(tree_named("v1", {"a"}), "v2") == "wrong-name");
  CHECK(tree.verdict_on(tree_named("v1", {}), "v1") == "modified");
  CHECK(tree.verdict_on(tree_named("v1", {"a", "c"}), "v1") == "modified");
  tree.options.tree_name = "v1";
  CHECK(tree.verdict_on(file_named("a"), "v2") == "ok");
}

TEST_CASE("a name that was signed with a final slash still passes", "[verdict]") {
  Signed tree(tree_named("d/", {"a"}));
  CHECK(tree.verdict_on(tree_named("d", {"a"})) == "ok");
  tree.options.name = "d/";
  CHECK(tree.verdict_on(tree_named("e", {"a"})) == "ok");
}

TEST_CASE("a date more than a day ahead fails only where dates are asked about", "[verdict]") {
  constexpr uint64_t kCreated = 4'000'000'000;
  const SecretKey key = new_key();
  const auto digest = sha256(as_bytes("data"));
  Statement file;
  file.digest = digest;
  file.created = kCreated;
  const std::string signature = sign_statement(key, file.encode());
  VerifyOptions options;
  CHECK(verdict(trusting({key}), "data", signature, options) == "ok");
  options.not_before = 1;
  CHECK(verdict(trusting({key}), "data", signature, options) == "future-dated");
  options.at = kCreated - kMostSecondsAhead - 1;
  CHECK(verdict(trusting({key}), "data", signature, options) == "future-dated");
  options.at = kCreated - kMostSecondsAhead;
  CHECK(verdict(trusting({key}), "data", signature, options) == "ok");
}

TEST_CASE("a link that leaves the tree fails unless it is waived", "[verdict]") {
  for (const std::string target : {"/etc", "..", "../t/a", "here/../a"}) {
    const Content content = tree_named("t", {"a", "here>.", "link>" + target});
    Signed tree(content);
    CHECK(tree.verdict_on(content) == "outside-link");
    tree.options.outside_links = true;
    CHECK(tree.verdict_on(content) == "ok");
  }
  const Content inside = tree_named("t", {"a", "loop>loop", "sub/up>../a"});
  CHECK(Signed(inside).verdict_on(inside) == "ok");
}

TEST_CASE("exclusions must leave a file to check", "[verdict]") {
  Signed tree(tree_named("t", {"a", "link>nothing", "sub/b"}));
  tree.options.exclude = {"./sub/"};
  CHECK(tree.verdict_on(tree_named("t", {"a", "link>nothing"})) == "ok");
  tree.options.exclude = {"sub", "a"};
  CHECK(tree.verdict_on(tree_named("t", {"link>nothing"})) == "modified");
  tree.options.exclude = {"*"};
  CHECK(tree.verdict_on(tree_named("t", {})) == "modified");
}

TEST_CASE("a list that has the signer only in a comment gives no verdict", "[verdict]") {
  Signed file(file_named("f"));
  const std::string signer = to_hex(file.key.public_key().fingerprint());
  file.keys.revoke_listed(as_bytes("# " + std::string(64, 'a')), "list");
  CHECK(file.verdict_on(file_named("f")) == "ok");
  file.keys.revoke_listed(as_bytes("# lost" + signer), "list");
  CHECK(file.verdict_on(file_named("f")) == "malformed-list");
  file.keys.revoke_listed(as_bytes(signer), "list");
  CHECK(file.verdict_on(file_named("f")) == "revoked-key");
}

TEST_CASE("a verification ends once", "[verdict]") {
  const Signed file(file_named("f"));
  Verification verification(file.keys, as_bytes(file.signature), "f", /*now=*/0);
  verification.update(as_bytes("da"));
  verification.update(as_bytes("ta"));
  CHECK(verification.finish().ok());
  CHECK(error_of([&] { verification.update(as_bytes("more")); }).code() == Errc::kUsage);
  CHECK(error_of([&] { static_cast<void>(verification.finish()); }).code() == Errc::kUsage);
}

}  // namespace pqsig::test
