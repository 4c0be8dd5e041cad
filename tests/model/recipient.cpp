#include "model/recipient.h"

#include <algorithm>
#include <map>
#include <utility>

#include "pqsig/policy_updates.h"

namespace pqsig::test::model {
namespace {

const std::map<Step, std::string> kRefusals{
    {Step::kTooFewForOld, "a step misses the old rule"},
    {Step::kTooFewForNew, "a step misses its own rule"},
    {Step::kSerial, "a step does not raise the serial"},
    {Step::kContext, "a step changes the context"},
    {Step::kDropsRevocation, "a step drops a revocation"},
    {Step::kDeadEnd, "a step leads to a dead end"},
    {Step::kRevoked, "a step touches a revoked version"},
};

bool is_newest_of(const std::vector<Offer>& offers, const Version& version) {
  const auto is_it = [&](const Offer& offer) { return offer.version.id == version.id; };
  const auto is_newer = [&](const Offer& offer) {
    return offer.version.policy.serial > version.policy.serial;
  };
  return std::any_of(offers.begin(), offers.end(), is_it) &&
         std::none_of(offers.begin(), offers.end(), is_newer);
}

std::string describe_time(std::optional<uint64_t> at) { return at ? " at " + format_time(*at) : ""; }

}  // namespace

Recipient::Recipient(World& world, const Project& project, const Thief& thief, std::string name, Keeps keeps,
                     const Shell* shell)
    : world_(world),
      project_(project),
      thief_(thief),
      name_(std::move(name)),
      keeps_(keeps),
      trusted_(project.current()),
      outlook_{world.now()} {
  world_.note(name_ + (has_store() ? " stores " : " pins ") + world_.name(trusted_.id));
  clients_.push_back(cpp_client());
  clients_.push_back(c_client());
  if (shell != nullptr) clients_.push_back(command_client(*shell));
  if (has_store()) {
    for (const auto& client : clients_) client->store(trusted_);
  }
}

template <class Ask>
std::string Recipient::ask_each_client(const Ask& ask) const {
  std::string first;
  for (const auto& client : clients_) {
    const std::string answer = ask(*client);
    world_.note("  " + client->name() + ": " + answer);
    if (first.empty()) first = answer;
    require(answer == first, "the command, C++ and C give the same verdict");
  }
  return first;
}

void Recipient::revoke(const Fingerprint& key_or_version) {
  world_.note(name_ + " revokes " + world_.name(key_or_version));
  outlook_.revoked.insert(key_or_version);
  for (const auto& client : clients_) client->revoke(key_or_version);
}

bool Recipient::update(const std::vector<Offer>& offers) {
  world_.note(name_ + " updates " + world_.name(trusted_.id));
  for (const Offer& offer : offers) world_.note("  with " + world_.describe(offer));
  int status = 0;
  TrustPolicy stored;
  ask_each_client([&](Client& client) {
    if (offers.size() == 1 || client.takes_several_files()) {
      status = client.update(offers);
      stored = client.stored();
    } else {
      client.store(world_.version_of(stored));  // It sits this one out, and keeps up with the others.
    }
    return "exit " + std::to_string(status) + ", stores " + world_.name(stored.fingerprint());
  });
  for (const Fingerprint& key : revoked_by(trusted_.policy)) {
    require(revoked_by(stored).count(key) != 0, "a revocation that has reached a store is never lost");
  }
  const Version after = check_ending(offers, outlook_, stored, status == 0);
  check_steps(offers, {world_.pick(std::vector{world_.now(), kFuture - 1, kFuture}), outlook_.revoked});

  if (after.id != trusted_.id) {
    world_.reach(project_.has_published(after.id) ? "a store follows the project"
                                                  : "a store follows the thief");
    if (trusted_.policy.expires == kPast) world_.reach("an expired version is updated");
    if (status != 0 && after.policy.revoked.size() > trusted_.policy.revoked.size()) {
      world_.reach("a failed update stores a revocation");
    }
  }
  trusted_ = after;
  count_refused_steps(trusted_, offers);
  return status == 0;
}

Version Recipient::check_ending(const std::vector<Offer>& offers, const Outlook& outlook,
                                const TrustPolicy& newest, bool ok) const {
  Version reached{newest, newest.fingerprint()};
  Fingerprints allowed;
  bool may_pass = false;
  bool may_fail = false;
  for (const Ending& ending : follow(trusted_, offers, outlook)) {
    allowed.insert(ending.version.id);
    if (ending.version.id == reached.id) (ending.every_file_passed ? may_pass : may_fail) = true;
  }
  require(allowed.count(reached.id) != 0,
          "every step that passes is stored, and no other, which ends at " + world_.describe(allowed));
  require(!ok || is_newest_of(offers, reached), "exit 0 means that the newest version given is stored");
  require(ok ? may_pass : may_fail, "an update passes exactly if each of its files does");
  return reached;
}

// The core takes the time as an argument, so only here can a retirement that is still to come arrive.
void Recipient::check_steps(const std::vector<Offer>& offers, const Outlook& outlook) const {
  PolicyTerms terms{outlook.clock};
  for (const Fingerprint& fingerprint : outlook.revoked) terms.distrusted.revoke(fingerprint);
  std::vector<PolicyOffer> files;
  for (const Offer& offer : offers) {
    files.push_back({world_.name(offer.version.id), as_bytes(offer.text)});
    if (!offer.beside.text.empty()) files.back().signature = as_bytes(offer.beside.text);
  }
  const PolicyUpdate update = follow_policy(trusted_.policy, files, terms);
  world_.note("  the core" + describe_time(outlook.clock) + ": " + (update.ok() ? "passes" : "fails") +
              ", reaches " + world_.name(update.newest.fingerprint()));
  check_ending(offers, outlook, update.newest, update.ok());

  const std::vector<Offer>& drafts = project_.abandoned_drafts();
  for (const OfferVerdict& verdict : update.offers) {
    for (const PolicyChange& step : verdict.steps) {
      const Fingerprint after = step.after.fingerprint();
      // An honest signature on a draft stays good, so the thief needs only the rest of that quorum.
      const bool drafted = std::any_of(drafts.begin(), drafts.end(),
                                       [&](const Offer& draft) { return draft.version.id == after; });
      require(
          project_.has_published(after) || drafted || meet_update_rule(thief_.keys(), step.before, outlook),
          "a thief who cannot meet the update rule never changes a stored policy");
    }
  }
}

void Recipient::count_refused_steps(const Version& from, const std::vector<Offer>& offers) const {
  for (const Offer& offer : offers) {
    for (const Entry& entry : entries_of(offer)) {
      const Step step = judge_step(from, entry, outlook_);
      if (kRefusals.count(step) == 0 || entry.version.id == from.id) continue;
      world_.reach(kRefusals.at(step));
      if (judge_step(from, entry, {kPast - 1, outlook_.revoked}) == Step::kPasses) {
        world_.reach("only a retirement stops a step");
      }
      if (step != Step::kRevoked && judge_step(from, entry, {outlook_.clock}) == Step::kPasses) {
        world_.reach("only the recipient's revocation of a key stops a step");
      }
    }
  }
}

bool Recipient::verify(const Release& release, std::optional<uint64_t> at) {
  world_.note(name_ + " verifies " + world_.describe(release) + describe_time(at) + " by " +
              world_.name(trusted_.id));
  const std::string verdict = ask_each_client([&](Client& client) { return client.verify(release, at); });
  world_.reach("store: " + verdict);
  check_release(release, trusted_, at, verdict == kPass);
  return verdict == kPass;
}

bool Recipient::verify_pinned(const Release& release, std::optional<uint64_t> at, const Offer& offer) {
  world_.note(name_ + " verifies " + world_.describe(release) + describe_time(at) + " with the pin " +
              world_.name(trusted_.id) + " by " + world_.describe(offer));
  const std::string verdict =
      ask_each_client([&](Client& client) { return client.verify_pinned(release, at, offer, trusted_.id); });
  world_.reach("pin: " + verdict);
  count_refused_steps(follow(trusted_, {offer}, outlook_).front().version, {offer});
  const bool passed = verdict == kPass;
  // A later --at also brings retirements forward.
  const Outlook for_steps{std::max(outlook_.clock, at.value_or(0)), outlook_.revoked};
  if (follows_from(trusted_, offer, for_steps).value_or(passed)) {
    check_release(release, offer.version, at, passed);
  } else {
    require(!passed, "nothing passes under a policy that does not follow from the pin");
  }
  return passed;
}

void Recipient::check_release(const Release& release, const Version& version, std::optional<uint64_t> at,
                              bool passed) const {
  const std::vector<Release>& honest = project_.releases();
  const bool forged = std::none_of(honest.begin(), honest.end(),
                                   [&](const Release& other) { return other.content == release.content; });
  if (forged && passed) {
    require(meet_release_rule(thief_.keys(), version.policy, outlook_),
            "a thief who cannot meet the release rule never gets a pass");
    world_.reach("a thief with enough keys gets a pass");
  }
  require(passed == release_passes(release, version, outlook_, at.value_or(world_.now())),
          "a release passes exactly if the model says so");
}

}  // namespace pqsig::test::model
