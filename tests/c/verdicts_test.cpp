// What the C interface adds to the trust rules, whose own tests also run through it.
#include "c/release.h"
#include "content/statement.h"
#include "math/digest.h"
#include "registry/table.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

// Its only entry, sub/app, holds "data".
std::string tree_signature(const SecretKey& key, const std::string& name) {
  const auto digest = sha256(as_bytes("data"));
  Statement tree;
  tree.directory = true;
  tree.name = name;
  tree.entries = {{"sub/app", EntryType::kFile, digest}};
  return sign_statement(key, tree.encode());
}

}  // namespace

TEST_CASE("one C call checks the key and the content and the name", "[c][kat]") {
  const Release app;
  const Release other;
  CHECK(c_verify(app.keys, app.signature, "data", "app") == "0 ok");
  CHECK(c_verify(other.keys + app.keys, app.signature, "data", "downloads/app") == "0 ok");
  CHECK(c_verify(app.keys, app.signed_for("", ""), "", "app") == "0 ok");
  CHECK(c_verify(app.keys, sign_text(app.key, "data"), "data", "any") == "0 ok");
  CHECK(c_verify(app.keys, app.signature, "date", "app") == "1 modified");
  CHECK(c_verify(app.keys, app.signature, "data", "app-2") == "1 wrong-name");
  CHECK(c_verify(app.keys, app.signature, "data", "app/") == "1 wrong-name");
  CHECK(c_verify(app.keys, app.signed_for("acme"), "data", "app") == "1 wrong-context");
  CHECK(c_verify(other.keys, app.signature, "data", "app") == "1 unknown-key");
  CHECK(c_verify(app.keys, "", "data", "app") == "1 malformed-signature");
  CHECK(c_verify(app.keys, sign_text(app.key, "data"), "data", "") == "2 usage");
  for (const std::string& keys : {std::string(), app.signature, app.policy()})
    CHECK(c_verify(keys, app.signature, "data", "app") == "2 malformed-key");
}

TEST_CASE("C refuses a blank revocation list", "[c]") {
  const Release app;
  const auto with_list = [&](const std::string& list) {
    const CVerifier verifier = c_trusting({app.keys});
    pqsig_verifier_add_revocations(verifier.get(), list.data(), list.size());
    return c_check(verifier, app.signature, "data", "app");
  };
  for (const char* blank : {"", " \r\n", "\xef\xbb\xbf"}) CHECK(with_list(blank) == "2 malformed-list");
  CHECK(with_list("# none") == "0 ok");
}

TEST_CASE("C verifies every scheme that is fit for use and its hybrid", "[c]") {
  size_t count = 0;
  // The table, since the registry also holds whatever other tests in this process have added.
  for (const TableEntry& row : kBuiltInSchemes) {
    for (const Scheme* scheme : {row.scheme, row.hybrid}) {
      if (scheme == nullptr || is_insecure(scheme->status) || !scheme->available()) continue;
      const std::string name(scheme->name);
      CAPTURE(name);
      const Release app(name.c_str());
      CHECK(c_verify(app.keys, app.signature, "data", "app") == "0 ok");
      ++count;
    }
  }
  CHECK(count > 30);
}

TEST_CASE("C passes a directory's signature only if its name is compared or waived", "[c]") {
  const Release app;
  const auto as_entry = [&](const std::string& signature, const char* tree, const char* entry,
                            const char* content = "data") {
    const CVerifier verifier = c_trusting({app.keys});
    REQUIRE(pqsig_verifier_set_tree_name(verifier.get(), tree) == PQSIG_OK);
    return c_check(verifier, signature, content, entry);
  };
  const std::string named = tree_signature(app.key, "v1");
  CHECK(as_entry(named, "v1", "sub/app") == "0 ok");
  CHECK(as_entry(named, "v2", "sub/app") == "1 wrong-name");
  CHECK(as_entry(named, "v1", "sub/app", "date") == "1 modified");
  CHECK(as_entry(named, "v1", "other/sub/app") == "1 not-listed");
  CHECK(as_entry(tree_signature(app.key, ""), "v1", "sub/app") == "1 wrong-name");
  CHECK(as_entry(app.signature, "app", "app") == "1 wrong-name");
  // As for the command, a signature without a name fits every name.
  for (const std::string none : {"", "."})
    CHECK(c_verify(app.keys, tree_signature(app.key, none), "data", "sub/app") == "0 ok");
  for (const std::string name : {"v1", "app"}) {
    CAPTURE(name);
    const std::string signature = tree_signature(app.key, name);
    CHECK(c_verify(app.keys, signature, "data", "sub/app") == "1 wrong-name");
    const CVerifier waiving = c_trusting({app.keys});
    REQUIRE(pqsig_verifier_allow_any_name(waiving.get()) == PQSIG_OK);
    CHECK(c_check(waiving, signature, "data", "sub/app") == "0 ok");
  }
}

TEST_CASE("C says who signed and when, but only of content that passed", "[c]") {
  const Release app;
  const CVerifier passed = c_with_policy(app.policy());
  CHECK(pqsig_verifier_signer(passed.get(), 0) == nullptr);
  REQUIRE(c_check(passed, app.signed_for("acme"), "data", "app") == "0 ok");
  const pqsig_signer* signer = pqsig_verifier_signer(passed.get(), 0);
  REQUIRE(signer != nullptr);
  CHECK(signer->fingerprint == app.fingerprint);
  CHECK(signer->scheme == std::string("ed25519"));
  CHECK(signer->holder == std::string("alice"));
  CHECK(signer->comment == std::string("first"));
  CHECK(signer->created == Release::kCreated);
  CHECK(signer->expires == Release::kExpires);
  CHECK(pqsig_verifier_signer(passed.get(), 1) == nullptr);

  const CVerifier too_few = c_trusting({app.keys});
  REQUIRE(pqsig_verifier_set_threshold(too_few.get(), 2) == PQSIG_OK);
  CHECK(c_check(too_few, app.signature, "data", "app") == "1 below-threshold");
  CHECK(pqsig_verifier_signer(too_few.get(), 0) == nullptr);
}

TEST_CASE("C's messages are safe to print", "[c]") {
  const Release app;
  const CVerifier verifier = c_trusting({app.keys});
  CHECK(c_check(verifier, app.signature, "data", "\x1b[2J") == "1 wrong-name");
  CHECK(contains(pqsig_verifier_message(verifier.get()), "signed as 'app', not as '\\x1b[2J'"));
}

TEST_CASE("C applies times and revocations under a policy", "[c]") {
  const Release app;
  const auto after = [&](auto set, auto... arguments) {
    const CVerifier verifier = c_with_policy(app.policy());
    REQUIRE(set(verifier.get(), arguments...) == PQSIG_OK);
    return c_check(verifier, app.signed_for("acme"), "data", "app");
  };
  CHECK(after(pqsig_verifier_set_time, Release::kExpires) == "0 ok");
  CHECK(after(pqsig_verifier_set_time, Release::kExpires + 1) == "1 expired");
  CHECK(after(pqsig_verifier_set_not_before, Release::kCreated) == "0 ok");
  CHECK(after(pqsig_verifier_set_not_before, Release::kCreated + 1) == "1 too-old");
  const std::string commented = "# " + app.fingerprint;
  CHECK(after(pqsig_verifier_add_revocations, app.fingerprint.data(), app.fingerprint.size()) ==
        "1 revoked-key");
  CHECK(after(pqsig_verifier_add_revocations, commented.data(), commented.size()) == "2 malformed-list");
  CHECK(c_check(c_with_policy(app.policy()), app.signature, "data", "app") == "1 wrong-context");
}

TEST_CASE("C checks a policy's update", "[c]") {
  const Release app;
  const Release thief;
  const std::string context(kPolicyContext);
  const std::string newer = app.policy(/*serial=*/3);
  const auto update_to = [&](const std::string& policy, const std::string& signature) {
    return c_check_update(c_with_policy(app.policy(/*serial=*/2)), policy, signature);
  };
  CHECK(update_to(newer, app.signed_for(context, newer)) == "0 ok");
  CHECK(update_to(newer, app.signed_for("acme", newer)) == "1 wrong-context");
  CHECK(update_to(newer, thief.signed_for(context, newer)) == "1 unknown-key");
  CHECK(update_to(app.policy(/*serial=*/4), app.signed_for(context, newer)) == "1 modified");
  CHECK(update_to(app.policy(), app.signed_for(context, app.policy())) == "1 rejected-update");
  CHECK(update_to("{}", app.signed_for(context, "{}")) == "1 rejected-update");

  const auto after = [&](auto set, auto... arguments) {
    const CVerifier verifier = c_with_policy(app.policy());
    REQUIRE(set(verifier.get(), arguments...) == PQSIG_OK);
    return c_check_update(verifier, newer, app.signed_for(context, newer));
  };
  CHECK(after(pqsig_verifier_add_revocations, app.fingerprint.data(), app.fingerprint.size()) ==
        "1 revoked-key");
  CHECK(after(pqsig_verifier_set_time, Release::kExpires + 1) == "1 expired");
  CHECK(after(pqsig_verifier_set_not_before, Release::kCreated + 1) == "1 too-old");
  CHECK(after(pqsig_verifier_set_tree_name, "v1") == "2 usage");
  CHECK(after(pqsig_verifier_set_context, "acme") == "2 usage");
  CHECK(c_check_update(c_trusting({app.keys}), newer, app.signed_for(context, newer)) == "2 usage");
}

}  // namespace pqsig::test
