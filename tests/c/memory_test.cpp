#include <sys/wait.h>
#include <unistd.h>

#include <exception>

#include "c/release.h"
#include "c/scarce_memory.h"
#include "support/catch.h"

namespace pqsig::test {
namespace {

// Fails each allocation of `judge` in turn. Given enough memory, it must pass.
void check_every_shortage(const std::function<int(const char**)>& judge) {
  for (const auto afterwards : {ScarceMemory::kRecovers, ScarceMemory::kStaysShort}) {
    size_t allocations = 0;
    for (bool ran_out = true; ran_out; ++allocations) {
      const char* reason = "";
      int status = PQSIG_OK;
      {
        const ScarceMemory memory(allocations, afterwards);
        status = judge(&reason);
        ran_out = memory.ran_out();
      }
      CAPTURE(allocations, afterwards);
      REQUIRE(std::to_string(status) + " " + reason == (ran_out ? "2 internal" : "0 ok"));
    }
    CHECK(allocations > 10);
  }
}

// nlohmann/json allocates while it frees, so a shortage under a policy may end the program. It must never
// pass.
void check_no_shortage_passes(const std::function<int(const char**)>& judge) {
  enum Ending { kWrong, kFailed, kEnoughMemory };
  constexpr size_t kStride = 7;
  for (size_t allocations = 0;; allocations += kStride) {
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
      std::set_terminate([] { _exit(kFailed); });
      const ScarceMemory memory(allocations, ScarceMemory::kRecovers);
      const char* reason = "";
      if (judge(&reason) != PQSIG_OK) _exit(memory.ran_out() ? kFailed : kWrong);
      _exit(memory.ran_out() ? kWrong : kEnoughMemory);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    CAPTURE(allocations);
    REQUIRE(WIFEXITED(status));
    if (WEXITSTATUS(status) == kEnoughMemory) return;
    REQUIRE(WEXITSTATUS(status) == kFailed);
  }
}

}  // namespace

TEST_CASE("lack of memory is an error in the one C call", "[c]") {
  for (const char* scheme : {"stern-1+ed25519", "uov-ip", "sdith3-fast"}) {
    CAPTURE(scheme);
    const Release app(scheme);
    check_every_shortage([&](const char** reason) {
      return pqsig_verify(app.keys.data(), app.keys.size(), app.signature.data(), app.signature.size(),
                          "data", 4, "app", reason);
    });
  }
}

TEST_CASE("lack of memory never passes under a policy or in its update", "[c]") {
  const Release app;
  const std::string policy = app.policy();
  const std::string revoked(2 * sizeof(Fingerprint), 'a');
  const auto under_policy = [&](const std::function<int(pqsig_verifier*, const char**)>& judge) {
    check_no_shortage_passes([&](const char** reason) -> int {
      const CVerifier verifier = c_with_policy(policy);
      *reason = "internal";
      if (!verifier) return PQSIG_ERROR;
      pqsig_verifier_add_revocations(verifier.get(), revoked.data(), revoked.size());
      return judge(verifier.get(), reason);
    });
  };
  const std::string signature = app.signed_for("acme");
  under_policy([&](pqsig_verifier* verifier, const char** reason) {
    pqsig_verifier_begin(verifier, signature.data(), signature.size(), "app");
    pqsig_verifier_update(verifier, "data", 4);
    return pqsig_verifier_finish(verifier, reason);
  });
  const std::string newer = app.policy(/*serial=*/2);
  const std::string approval = app.signed_for(std::string(kPolicyContext), newer);
  under_policy([&](pqsig_verifier* verifier, const char** reason) {
    return pqsig_verifier_check_policy_update(verifier, newer.data(), newer.size(), approval.data(),
                                              approval.size(), reason);
  });
}

TEST_CASE("content in pieces takes no more memory through C", "[c]") {
  constexpr size_t kPieces = 256;
  const std::string piece(size_t{64} << 10, 'x');
  const Release app;
  const std::string signature = app.signed_for("", std::string(kPieces * piece.size(), 'x'));
  const CVerifier verifier = c_trusting({app.keys});
  pqsig_verifier_begin(verifier.get(), signature.data(), signature.size(), "app");
  {
    const ScarceMemory none(/*allocations=*/0, ScarceMemory::kStaysShort);
    for (size_t i = 0; i < kPieces; ++i) pqsig_verifier_update(verifier.get(), piece.data(), piece.size());
  }
  CHECK(c_finish(verifier) == "0 ok");
}

}  // namespace pqsig::test
