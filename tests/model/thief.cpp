#include "model/thief.h"

#include <functional>
#include <optional>

#include "model/papers.h"

namespace pqsig::test::model {

Thief::Thief(World& world, const Project& project)
    : world_(world),
      project_(project),
      own_key_(world.new_key()),
      keys_{own_key_.fingerprint()},
      thefts_left_(world.below(3)) {}

void Thief::steal() {
  const TrustPolicy& policy = project_.current().policy;
  const Fingerprints in_service = keys_in_service(policy, world_.now());
  for (const auto& [holder, listed] : policy.holders) {
    for (const PolicyKey& key : listed) {
      if (in_service.count(key.key.fingerprint()) == 0) keys_.insert(key.key.fingerprint());
    }
  }
  if (thefts_left_ > 0 && keys_.insert(world_.pick(in_service)).second) --thefts_left_;
  world_.note("the thief holds " + world_.describe(keys_));
}

Offer Thief::offer(const Version& trusted) {
  const Offer& newest = project_.published().back();
  const std::vector<std::function<Offer()>> tricks{
      [&] { return seen_offer(); },
      [&] { return forge_after(newest); },
      [&] { return forge_after(newest); },
      [&] { return forge_after(offer_with(trusted)); },
      [&] { return forge_after(offer_with(trusted)); },
      [&] { return forge_after(offer_with(trusted)); },
      [&] { return forge_after(seen_offer()); },
      [&] { return cosign_draft(); },
      [&] { return rearrange(newest); },
      [&] { return rearrange(seen_offer()); },
      [&] {
        const Version version = seen_offer().version;
        return offer_of(version, seen_offer().beside);
      },
      [&] {
        const SignatureFile other = seen_offer().beside;
        return offer_of(newest.version, joined(other, newest.beside));
      },
      [&] { return cut_short(newest); },
  };
  return world_.pick(tricks)();
}

std::vector<Offer> Thief::offers(const Version& trusted) {
  std::vector<Offer> files{offer(trusted)};
  if (world_.one_in(4)) files.push_back(offer(trusted));
  if (world_.one_in(4)) files.push_back(project_.published().back());
  world_.shuffle(files);
  return files;
}

Offer Thief::seen_offer() {
  if (!forged_.empty() && world_.one_in(3)) return world_.pick(forged_);
  if (!project_.abandoned_drafts().empty() && world_.one_in(3))
    return world_.pick(project_.abandoned_drafts());
  return world_.pick(project_.published());
}

Offer Thief::offer_with(const Version& version) {
  for (const Offer& offer : project_.published()) {
    if (offer.version.id == version.id) return offer;
  }
  return offer_of(version, {});
}

Offer Thief::forge_after(const Offer& base) {
  Entry entry{world_.version_of(tamper(base.version.policy)), base.version.id, {}};
  if (world_.one_in(4)) entry.parent.reset();
  sign(entry);
  std::vector<Entry> history = entries_of(base);
  if (!history.empty() && world_.one_in(3)) {
    const std::vector<StepSignature> replayed = world_.pick(history).signatures;
    entry.signatures.insert(entry.signatures.end(), replayed.begin(), replayed.end());
  }
  if (history.empty()) history.push_back({base.version, std::nullopt, {}});
  const SignatureFile addition = entry.parent ? history_file({entry}) : plain_file(entry.signatures);
  forged_.push_back(offer_of(entry.version, joined(history_file(history), addition)));
  return forged_.back();
}

// The result is always a policy that opens, so that only the rules of a step can stop it.
TrustPolicy Thief::tamper(TrustPolicy policy) {
  ++policy.serial;
  policy.holders["thief"] = {{own_key_}};
  if (world_.one_in(6)) return policy;
  policy.expires.reset();
  policy.release = policy.update = {{1, {"thief"}}};
  const std::vector<std::function<void()>> changes{
      [] {},
      [&] { policy.serial += 2; },
      [&] { --policy.serial; },
      [&] { policy.serial = 1; },
      [&] { policy.context = "other"; },
      [&] { policy.context = "other"; },
      [&] { policy.revoked.clear(); },
      [&] { policy.revoked.clear(); },
      [&] { policy.holders["thief"].front().retired = kFuture; },
      [&] { policy.holders["thief"].front().retired = kPast; },

  };
  world_.pick(changes)();
  return policy;
}

// Perhaps as a step from another version than its honest signer was shown.
Offer Thief::cosign_draft() {
  if (project_.abandoned_drafts().empty()) return seen_offer();
  const Offer draft = world_.pick(project_.abandoned_drafts());
  Entry entry = draft.beside.history.back();
  if (world_.one_in(3)) entry.parent = world_.pick(project_.published()).version.id;
  sign(entry);
  return offer_of(draft.version, joined(draft.beside, history_file({entry})));
}

// Reorders the versions. It may add an unsigned copy of one, and withhold one or a signature.
Offer Thief::rearrange(const Offer& offer) {
  std::vector<Entry> history = entries_of(offer);
  world_.shuffle(history);
  if (!history.empty() && world_.one_in(3))
    history.push_back({world_.pick(history).version, std::nullopt, {}});
  if (!history.empty() && world_.one_in(3)) history.erase(history.begin());
  if (!history.empty() && !history.back().signatures.empty() && world_.one_in(2))
    history.back().signatures.pop_back();
  world_.shuffle(history);
  return offer_of(offer.version, history_file(history));
}

Offer Thief::cut_short(const Offer& offer) {
  const std::string whole = history_file(entries_of(offer)).text;
  if (whole.empty()) return offer;
  return offer_of(offer.version, {whole.substr(0, whole.size() / 2), {}, {}, /*damaged=*/true});
}

void Thief::sign(Entry& entry) {
  const uint64_t date = any_date();
  for (const Fingerprint& key : keys_) {
    entry.signatures.push_back(sign_step(world_.secret(key), entry.version, entry.parent, date));
  }
}

Release Thief::forge_release(const Version& trusted) {
  Release release{"malware"};
  if (world_.one_in(3)) {
    release = world_.pick(project_.releases());
    release.content = "malware";
  }
  const std::string context = world_.one_in(8) ? std::string(kPolicyContext) : trusted.policy.context;
  const uint64_t date = any_date();
  for (const Fingerprint& key : keys_) sign_release(release, world_.secret(key), context, date);
  // One holder must not count twice.
  if (world_.one_in(3)) sign_release(release, world_.secret(world_.pick(keys_)), context, date - 1);
  return release;
}

uint64_t Thief::any_date() { return world_.pick(std::vector{kPast - 1, kPast - 1, kPast, world_.now()}); }

}  // namespace pqsig::test::model
