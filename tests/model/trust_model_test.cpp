// Plays random histories of a project, a thief and some recipients against the model and the library.
// PQSIG_MODEL_SEED gives the first history's seed, and PQSIG_MODEL_HISTORIES their number.
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "cli/shell.h"
#include "model/recipient.h"

namespace pqsig::test::model {
namespace {

constexpr uint64_t kFirstSeed = 1;
constexpr uint64_t kHistories = 16;
constexpr size_t kTurns = 20;
// Starting the command costs more than all the rest, so only one history in this many does.
constexpr uint64_t kHistoriesPerCommand = 6;

// Histories that missed one of these would pass without showing much.
const std::vector<std::string> kInterestingCases{
    "co-signers join their copies",
    "a draft is abandoned",
    "plain files join a history",
    "a store follows the project",
    "a store follows the thief",
    "an expired version is updated",
    "a failed update stores a revocation",
    "a step misses the old rule",
    "a step misses its own rule",
    "a step does not raise the serial",
    "a step changes the context",
    "a step drops a revocation",
    "a step leads to a dead end",
    "a step touches a revoked version",
    "only a retirement stops a step",
    "only the recipient's revocation of a key stops a step",
    "a thief with enough keys gets a pass",
    "a recipient accepts the last release",
    "store: 0 ok",
    "store: 1 below-threshold",
    "store: 1 expired-policy",
    "store: 1 retired-key",
    "store: 1 revoked-key",
    "store: 1 revoked-policy",
    "pin: 0 ok",
    "pin: 1 expired-policy",
    "pin: 1 rejected-update",
    "pin: 2 wrong-key",
};

class History {
 public:
  History(World& world, const Shell* shell)
      : world_(world), shell_(shell), project_(world), thief_(world, project_) {}

  void play() {
    join("ann", Recipient::Keeps::kStore);
    join("bob", Recipient::Keeps::kPin);
    join("cat", Recipient::Keeps::kStore);
    for (size_t turn = 0; turn < kTurns; ++turn) {
      if (turn == kTurns / 2)
        join("dan", world_.one_in(2) ? Recipient::Keeps::kStore : Recipient::Keeps::kPin);
      if (world_.one_in(3)) project_.change_policy(thief_.keys());
      if (world_.one_in(8)) project_.release();
      if (world_.one_in(3)) thief_.steal();
      if (world_.one_in(8)) revoke_something(recipients_.back());
      visit(recipients_[world_.below(recipients_.size())]);
    }
    check_that_the_project_goes_on();
  }

 private:
  void join(const std::string& name, Recipient::Keeps keeps) {
    recipients_.emplace_back(world_, project_, thief_, name, keeps, shell_);
  }

  void revoke_something(Recipient& recipient) {
    const Version version = world_.one_in(2) ? recipient.trusted() : project_.current();
    recipient.revoke(world_.one_in(3) ? version.id : world_.pick(keys_in_service(version.policy, kPast - 1)));
  }

  void visit(Recipient& recipient) {
    const bool intercepted = !world_.one_in(4);
    const auto at =
        world_.pick(std::vector<std::optional<uint64_t>>{{}, {}, {}, kPast, kFuture, kFuture + 1});
    if (recipient.has_store()) {
      recipient.update(intercepted ? thief_.offers(recipient.trusted()) : project_.newest_files());
      recipient.verify(some_release(recipient.trusted()), at);
    } else {
      const Offer offer = intercepted ? thief_.offer(recipient.trusted()) : project_.published().back();
      recipient.verify_pinned(some_release(offer.version), at, offer);
    }
  }

  Release some_release(const Version& trusted) {
    if (world_.one_in(2)) return thief_.forge_release(trusted);
    return world_.one_in(2) ? project_.releases().back() : world_.pick(project_.releases());
  }

  void check_that_the_project_goes_on() {
    project_.make_last_release();
    const Offer& newest = project_.published().back();
    const Release& release = project_.releases().back();
    for (Recipient& recipient : recipients_) {
      const bool passed = recipient.has_store() ? recipient.update({newest}) && recipient.verify(release, {})
                                                : recipient.verify_pinned(release, {}, newest);
      // No project can bring back those who refuse its keys, or whom a quorum has led to another branch.
      if (recipient.has_revoked() || !project_.has_published(recipient.trusted().id)) continue;
      require(passed, "recipients end up accepting an honest project's newest release");
      world_.reach("a recipient accepts the last release");
    }
    const PolicyOffer files{"newest", as_bytes(newest.text), as_bytes(newest.beside.text)};
    require(follow_policy(project_.published().front().version.policy, {files}, {kFuture}).ok(),
            "a recipient who sleeps through every retirement can still follow");
  }

  World& world_;
  const Shell* shell_;
  Project project_;
  Thief thief_;
  std::vector<Recipient> recipients_;
};

uint64_t number_from(const char* variable, uint64_t otherwise) {
  const char* text = std::getenv(variable);
  return text == nullptr ? otherwise : std::stoull(text);
}

}  // namespace

TEST_CASE("random histories of a project and a thief keep to the model of trust", "[model]") {
  const uint64_t first_seed = number_from("PQSIG_MODEL_SEED", kFirstSeed);
  const uint64_t histories = number_from("PQSIG_MODEL_HISTORIES", kHistories);
  std::cout << "PQSIG_MODEL_SEED=" << first_seed << " PQSIG_MODEL_HISTORIES=" << histories << '\n'
            << std::flush;

  const Shell shell;
  Tally tally;
  for (uint64_t seed = first_seed; seed - first_seed < histories; ++seed) {
    World world(seed, tally);
    try {
      History(world, seed % kHistoriesPerCommand == 0 ? &shell : nullptr).play();
    } catch (const std::exception& error) {
      std::cout << world.steps();
      FAIL_CHECK(error.what() << "\nRepeat it with PQSIG_MODEL_SEED=" << seed << " PQSIG_MODEL_HISTORIES=1");
    }
  }

  // Another seed may miss a rare case by chance.
  if (first_seed != kFirstSeed || histories < kHistories) return;
  for (const std::string& interesting : kInterestingCases) {
    CAPTURE(interesting);
    CHECK(tally[interesting] > 0);
  }
}

}  // namespace pqsig::test::model
