// A caller's mistakes are errors that last, and the host's threads and OpenSSL are left alone.
#include <openssl/err.h>

#include <future>

#include "c/release.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using Call = std::function<int(pqsig_verifier*)>;

template <class Function, class... Arguments>
Call call(Function function, Arguments... arguments) {
  return [=](pqsig_verifier* verifier) { return function(verifier, arguments...); };
}

// One of each, for a verifier that has not begun.
std::vector<Call> settings(const Release& app, const std::string& policy) {
  return {call(pqsig_verifier_add_keys, app.keys.data(), app.keys.size()),
          call(pqsig_verifier_add_revocations, "#", 1),
          call(pqsig_verifier_allow_any_name),
          call(pqsig_verifier_set_policy, policy.data(), policy.size()),
          call(pqsig_verifier_set_context, ""),
          call(pqsig_verifier_set_threshold, 1),
          call(pqsig_verifier_set_time, Release::kCreated),
          call(pqsig_verifier_set_not_before, Release::kCreated),
          call(pqsig_verifier_set_tree_name, "v1")};
}

}  // namespace

TEST_CASE("a null pointer in the one C call is an error", "[c]") {
  const Release app;
  const std::string signature = app.signed_for("", "");
  const char* reason = "";
  const auto with = [&](const char* keys, const char* text, const char* data, const char* name,
                        const char** out) {
    reason = "";
    const int status = pqsig_verify(keys, app.keys.size(), text, signature.size(), data, 0, name, out);
    return std::to_string(status) + " " + reason;
  };
  CHECK(with(app.keys.data(), signature.data(), "", "app", &reason) == "0 ok");
  CHECK(with(nullptr, signature.data(), "", "app", &reason) == "2 usage");
  CHECK(with(app.keys.data(), nullptr, "", "app", &reason) == "2 usage");
  CHECK(with(app.keys.data(), signature.data(), nullptr, "app", &reason) == "2 usage");
  CHECK(with(app.keys.data(), signature.data(), "", nullptr, &reason) == "2 usage");
  CHECK(with(app.keys.data(), signature.data(), "", "app", nullptr) == "2 ");
}

TEST_CASE("a null C verifier has failed", "[c]") {
  const Release app;
  const std::string policy = app.policy();
  for (const Call& setting : settings(app, policy)) CHECK(setting(nullptr) == PQSIG_ERROR);
  CHECK(c_check(nullptr, app.signature, "data", "app") == "2 usage");
  CHECK(c_check_update(nullptr, policy, app.signature) == "2 usage");
  CHECK(pqsig_verifier_finish(nullptr, nullptr) == PQSIG_ERROR);
  CHECK(pqsig_verifier_signer(nullptr, 0) == nullptr);
  CHECK(contains(pqsig_verifier_message(nullptr), "null"));
  pqsig_verifier_free(nullptr);
}

TEST_CASE("a C verifier that has had an error never passes", "[c]") {
  const Release app;
  const char* reason = "";
  const std::vector<std::pair<Call, std::string>> mistakes{
      {call(pqsig_verifier_add_keys, "junk", 4), "malformed-key"},
      {call(pqsig_verifier_set_policy, "junk", 4), "malformed-policy"},
      {call(pqsig_verifier_add_revocations, "junk", 4), "malformed-list"},
      {call(pqsig_verifier_add_keys, nullptr, 0), "usage"},
      {call(pqsig_verifier_add_keys, "", SIZE_MAX), "usage"},
      {call(pqsig_verifier_set_policy, nullptr, 0), "usage"},
      {call(pqsig_verifier_add_revocations, nullptr, 0), "usage"},
      {call(pqsig_verifier_set_context, nullptr), "usage"},
      {call(pqsig_verifier_set_context, ""), "usage"},
      {call(pqsig_verifier_set_tree_name, nullptr), "usage"},
      {call(pqsig_verifier_set_tree_name, ""), "usage"},
      {call(pqsig_verifier_set_time, kLatestTime + 1), "usage"},
      {call(pqsig_verifier_set_not_before, kLatestTime + 1), "usage"},
      {call(pqsig_verifier_begin, nullptr, 0, "app"), "usage"},
      {call(pqsig_verifier_begin, "", 0, nullptr), "usage"},
      {call(pqsig_verifier_update, "", 0), "usage"},
      {call(pqsig_verifier_finish, &reason), "usage"}};
  for (size_t i = 0; i < mistakes.size(); ++i) {
    CAPTURE(i);
    const CVerifier verifier = c_trusting({app.keys});
    CHECK(mistakes[i].first(verifier.get()) == PQSIG_ERROR);
    CHECK(pqsig_verifier_allow_any_name(verifier.get()) == PQSIG_ERROR);
    CHECK(c_check(verifier, app.signature, "data", "app") == "2 " + mistakes[i].second);
    CHECK(*pqsig_verifier_message(verifier.get()) != '\0');
  }
}

TEST_CASE("a C verifier that has begun takes only content", "[c]") {
  const Release app;
  const std::string policy = app.policy();
  const char* reason = "";
  const Call begin = call(pqsig_verifier_begin, app.signature.data(), app.signature.size(), "app");
  std::vector<Call> mistakes = settings(app, policy);
  mistakes.insert(mistakes.end(),
                  {begin, call(pqsig_verifier_update, nullptr, 0), call(pqsig_verifier_finish, nullptr),
                   call(pqsig_verifier_check_policy_update, "", 0, "", 0, &reason)});
  for (size_t i = 0; i < mistakes.size(); ++i) {
    CAPTURE(i);
    const CVerifier verifier = c_trusting({app.keys});
    REQUIRE(begin(verifier.get()) == PQSIG_OK);
    REQUIRE(pqsig_verifier_update(verifier.get(), "data", 4) == PQSIG_OK);
    CHECK(mistakes[i](verifier.get()) == PQSIG_ERROR);
    CHECK(c_finish(verifier) == "2 usage");
  }
}

TEST_CASE("a C verifier gives one verdict", "[c]") {
  const Release app;
  const CVerifier passed = c_trusting({app.keys});
  REQUIRE(c_check(passed, app.signature, "data", "app") == "0 ok");
  CHECK(c_finish(passed) == "2 usage");
  CHECK(pqsig_verifier_signer(passed.get(), 0) == nullptr);

  const CVerifier rejected = c_trusting({app.keys});
  REQUIRE(c_check(rejected, app.signature, "da", "app") == "1 modified");
  CHECK(pqsig_verifier_update(rejected.get(), "ta", 2) == PQSIG_ERROR);

  const CVerifier updated = c_with_policy(app.policy());
  REQUIRE(c_check_update(updated, "", "") == "1 rejected-update");
  CHECK(c_check(updated, app.signed_for("acme"), "data", "app") == "2 usage");
}

TEST_CASE("no setting of a C verifier is ignored", "[c]") {
  const Release app;
  const std::string policy = app.policy();
  for (const Call& setting : {call(pqsig_verifier_set_policy, policy.data(), policy.size()),
                              call(pqsig_verifier_set_context, "acme"), call(pqsig_verifier_set_threshold, 1),
                              call(pqsig_verifier_set_time, 1), call(pqsig_verifier_set_not_before, 1),
                              call(pqsig_verifier_set_tree_name, "v1")}) {
    const CVerifier verifier = c_trusting({});
    CHECK(setting(verifier.get()) == PQSIG_OK);
    CHECK(setting(verifier.get()) == PQSIG_ERROR);
  }
  for (const Call& setting :
       {call(pqsig_verifier_add_keys, app.keys.data(), app.keys.size()),
        call(pqsig_verifier_set_context, "acme"), call(pqsig_verifier_set_threshold, 1)}) {
    const CVerifier verifier = c_with_policy(policy);
    setting(verifier.get());
    CHECK(c_check(verifier, app.signed_for("acme"), "data", "app") == "2 usage");
  }
  const CVerifier both = c_trusting({app.keys});
  pqsig_verifier_set_tree_name(both.get(), "v1");
  pqsig_verifier_allow_any_name(both.get());
  CHECK(c_check(both, app.signature, "data", "app") == "2 usage");

  const CVerifier needing_nobody = c_trusting({app.keys});
  pqsig_verifier_set_threshold(needing_nobody.get(), 0);
  CHECK(c_check(needing_nobody, app.signature, "data", "app") == "2 usage");
  CHECK(c_check(c_trusting({}), app.signature, "data", "app") == "2 no-key");
}

TEST_CASE("C leaves OpenSSL's error queue as it was", "[c]") {
  const Release app;
  const Bytes body = first_body(app.signature);
  const std::string forged = armored(BlockType::kSignature, with_bit_flipped(body, 8 * body.size() - 100));
  // Before OpenSSL 3.5, the search for this scheme fails.
  const std::string keys =
      app.keys + PublicKey("ml-dsa-44", Bytes(MlDsa44::kInfo.public_key_bytes, 1)).armor();
  ERR_clear_error();
  ERR_raise(ERR_LIB_USER, 1);
  const unsigned long hosts_own = ERR_peek_error();
  CHECK(c_verify(keys, app.signature, "data", "app") == "0 ok");
  CHECK(c_verify(keys, forged, "data", "app") == "1 bad-signature");
  CHECK(ERR_get_error() == hosts_own);
  CHECK(ERR_get_error() == 0);
}

TEST_CASE("separate C verifiers run on separate threads", "[c][threads]") {
  const Release app("stern-1+ed25519");
  const std::string policy = app.policy();
  const std::string signature = app.signed_for("acme");
  const auto check = [&](const char* content) {
    return c_check(c_with_policy(policy), signature, content, "app");
  };
  constexpr size_t kThreads = 8;
  std::vector<std::future<std::string>> verdicts(kThreads);
  for (size_t i = 0; i < kThreads; ++i)
    verdicts[i] = std::async(std::launch::async, check, i % 2 == 0 ? "data" : "date");
  for (size_t i = 0; i < kThreads; ++i) CHECK(verdicts[i].get() == (i % 2 == 0 ? "0 ok" : "1 modified"));
}

}  // namespace pqsig::test
