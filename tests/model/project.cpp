#include "model/project.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "model/papers.h"
#include "policy/history.h"
#include "support/envelopes.h"

namespace pqsig::test::model {
namespace {

constexpr const char* kPolicy = "policy.json";
constexpr const char* kCopy = "copy.json";

std::string beside(const std::string& name) { return name + ".pqsig"; }
std::string numbered(size_t index) { return std::to_string(index) + ".json"; }

std::string holder_of(const Fingerprint& key, const TrustPolicy& policy) {
  for (const auto& [holder, keys] : policy.holders) {
    for (const PolicyKey& listed : keys) {
      if (listed.key.fingerprint() == key) return holder;
    }
  }
  return {};
}

Fingerprints among_updaters(const Fingerprints& keys, const TrustPolicy& policy) {
  Fingerprints found;
  for (const Fingerprint& key : keys) {
    if (holders_in(policy.update).count(holder_of(key, policy)) != 0) found.insert(key);
  }
  return found;
}

}  // namespace

Project::Project(World& world) : world_(world), signs_plain_files_(world.one_in(3)) {
  std::map<std::string, std::vector<PublicKey>> holders;
  for (const char* holder : {"a", "b", "c"}) holders[holder] = {world_.new_key()};
  TrustPolicy policy = TrustPolicy::create("acme", holders, 1 + world_.below(2));
  // So that every version has a revocation to lose.
  policy.revoked.push_back({world_.new_key().fingerprint(), "lost"});
  write_new_policy(folder_.path(kPolicy), policy);
  const Version first = world_.version_of(read_policy(folder_.path(kPolicy)));
  if (signs_plain_files_) {
    publish(first, {});
  } else {
    sign_in_turn(first);
  }
  release();
}

void Project::change_policy(const Fingerprints& stolen) {
  world_.note("the project edits its policy");
  try {
    edit_policy(folder_.path(kPolicy), [&](TrustPolicy& policy) { return edit(policy, stolen); });
  } catch (const Error& error) {
    world_.note(std::string("  that is refused: ") + error.what());
    return;
  }
  const Version draft = world_.version_of(read_policy(folder_.path(kPolicy)));
  if (draft.id == current().id) return;
  if (!meet_update_rule(lasting_keys(draft.policy), draft.policy, {world_.now()})) {
    require(read_policy_state(source(kPolicy)).obstacle.has_value(), "signers are told of a dead end");
    discard_edits();
    return;
  }

  if (world_.one_in(3)) signs_plain_files_ = false;
  if (signs_plain_files_) {
    sign_as_plain_file(draft);
  } else if (world_.one_in(4)) {
    sign_once(draft);
  } else if (world_.one_in(4)) {
    sign_apart(draft);
  } else {
    sign_in_turn(draft);
  }
}

bool Project::edit(TrustPolicy& policy, const Fingerprints& stolen) {
  Fingerprint key = world_.pick(keys_in_service(policy, world_.now()));
  for (const Fingerprint& copied : stolen) {
    if (keys_in_service(policy, world_.now()).count(copied) != 0 && world_.one_in(2)) key = copied;
  }
  const uint64_t time = world_.one_in(3) ? kFuture : kPast;
  const auto retire = [&] { policy.retire({key}, time, world_.now()); };
  const auto revoke = [&] { policy.revoke({key}); };
  const auto set_expiry = [&](std::optional<uint64_t> expires) {
    return policy.set({{}, {}, std::make_optional(expires)});
  };
  if (policy.expires == kPast && world_.one_in(2)) return set_expiry(std::nullopt);
  const std::vector<std::function<bool()>> edits{
      [&] { return rotate(policy, key, retire); },
      [&] { return rotate(policy, key, retire); },
      [&] { return rotate(policy, key, revoke); },
      [&] { return rotate(policy, key, revoke); },
      [&] { return policy.retire({key}, time, world_.now()); },
      [&] { return policy.revoke({key}); },
      [&] { return policy.add("d", {world_.new_key()}); },
      [&] {
        return policy.set({random_rule(policy), random_rule(policy)});
      },
      [&] {
        return policy.set({{}, random_rule(policy)});
      },
      [&] { return set_expiry(world_.one_in(2) ? kPast : kFuture); },
  };
  return world_.pick(edits)();
}

bool Project::rotate(TrustPolicy& policy, const Fingerprint& key, const std::function<void()>& end_service) {
  policy.add(holder_of(key, policy), {world_.new_key()});
  end_service();
  return true;
}

std::vector<Quorum> Project::random_rule(const TrustPolicy& policy) {
  std::vector<Quorum> rule(world_.one_in(3) ? 2 : 1);
  for (Quorum& quorum : rule) {
    for (const auto& [holder, keys] : policy.holders) quorum.of.push_back(holder);
    world_.shuffle(quorum.of);
    quorum.of.resize(quorum.of.size() - world_.below(2));
    quorum.any = 1 + world_.below(2);
  }
  return rule;
}

void Project::discard_edits() {
  world_.note("  it goes back to " + world_.name(current().id));
  folder_.write(kPolicy, current().policy.encode());
}

// Those that count under either version, however late a recipient takes the step.
std::vector<Fingerprint> Project::lasting_signers(const Version& draft) {
  Fingerprints keys = among_updaters(lasting_keys(draft.policy), draft.policy);
  if (!published_.empty()) keys.merge(among_updaters(lasting_keys(current().policy), current().policy));
  std::vector<Fingerprint> signers(keys.begin(), keys.end());
  world_.shuffle(signers);
  return signers;
}

void Project::sign_as_plain_file(const Version& draft) {
  std::vector<StepSignature> signatures;
  for (const Fingerprint& key : lasting_signers(draft)) {
    signatures.push_back(sign_step(world_.secret(key), draft, std::nullopt, world_.now()));
    signatures_made_.emplace(signatures.back().body, signatures.back());
  }
  publish(draft, plain_file(signatures));
}

void Project::sign_in_turn(const Version& draft) {
  std::vector<Fingerprint> signers = lasting_signers(draft);
  // A key whose retirement is still to come may sign too, but must not be what the version rests on.
  const Fingerprint first =
      world_.pick(among_updaters(keys_in_service(draft.policy, world_.now()), draft.policy));
  signers.insert(signers.begin(), first);
  for (const Fingerprint& key : signers) {
    const PolicyState state = sign(kPolicy, draft, key, history_);
    if (state.complete && state.missing.empty()) {
      publish(draft, history_);
      return;
    }
  }
  require(false, "a version is complete once every holder has signed it");
}

void Project::sign_apart(const Version& draft) {
  world_.note("  co-signers work on two copies");
  SignatureFile copy = history_;
  folder_.write(kCopy, replaced(draft.policy.encode(), "\n", "\r\n"));
  std::filesystem::remove(folder_.path(beside(kCopy)));
  if (!copy.text.empty()) folder_.write(beside(kCopy), copy.text);
  const std::vector<Fingerprint> signers = lasting_signers(draft);
  for (size_t i = 0; i < signers.size(); ++i) {
    if (i % 2 == 0) {
      sign(kPolicy, draft, signers[i], history_);
    } else {
      sign(kCopy, draft, signers[i], copy);
    }
  }
  history_ = joined(history_, copy);
  folder_.write(beside(kPolicy), history_.text);
  require(read_policy_state(source(kPolicy)).complete, "joined copies are complete");
  world_.reach("co-signers join their copies");
  publish(draft, history_);
}

void Project::sign_once(const Version& draft) {
  if (sign(kPolicy, draft, lasting_signers(draft).front(), history_).complete) {
    sign_in_turn(draft);
    return;
  }
  world_.note("  nobody else signs it");
  world_.reach("a draft is abandoned");
  abandoned_drafts_.push_back(offer_of(draft, history_));
  if (world_.one_in(2)) discard_edits();
}

// Afterwards `file` is what the library wrote, in which the one unknown signature is this key's.
PolicyState Project::sign(const std::string& name, const Version& draft, const Fingerprint& key,
                          SignatureFile& file) {
  world_.note("  " + world_.name(key) + " signs " + world_.name(draft.id));
  const SecretKey& secret = world_.secret(key);
  const PolicySource from = source(name);
  if (from.after.size() > 1) world_.reach("plain files join a history");
  PolicyState state = sign_policy(secret.public_key(), secret.signer(), from, read_policy_state(from));

  file = {folder_.read(beside(name)), {}, {}};
  PolicyHistory written;
  written.read(as_bytes(file.text), find_scheme);
  const Fingerprint parent = published_.empty() ? kNoParent : current().id;
  for (const PolicyVersion* version : written.versions()) {
    Entry entry{{version->policy, version->fingerprint}, version->parent, {}};
    for (const Bytes& body : version->signatures) {
      entry.signatures.push_back(
          signatures_made_.emplace(body, StepSignature{key, parent, draft.id, body}).first->second);
    }
    // The order of the bodies depends on the time of day.
    std::sort(entry.signatures.begin(), entry.signatures.end(),
              [](const StepSignature& a, const StepSignature& b) { return a.key < b.key; });
    file.history.push_back(std::move(entry));
  }

  require(file.history.size() == published_.size() + 1, "a history has the complete versions and one draft");
  if (!published_.empty()) {
    const bool passes = judge_step(current(), file.history.back(), {world_.now()}) == Step::kPasses;
    require(state.complete == passes, "a version is called complete if recipients would take it");
  }
  return state;
}

PolicySource Project::source(const std::string& name) const {
  PolicySource from{folder_.path(name)};
  if (!folder_.exists(beside(name))) {
    for (size_t i = 0; i < published_.size(); ++i) from.after.push_back(folder_.path(numbered(i)));
  }
  return from;
}

void Project::publish(const Version& version, const SignatureFile& signatures) {
  Offer offer = offer_of(version, signatures);
  if (signs_plain_files_) {
    folder_.write(numbered(published_.size()), offer.text);
    if (!signatures.text.empty()) folder_.write(beside(numbered(published_.size())), signatures.text);
  } else if (world_.one_in(4)) {
    offer.text = replaced(offer.text, "\n", "\r\n");
  }
  world_.note("the project publishes " + world_.describe(offer));
  published_.push_back(std::move(offer));
}

void Project::release() {
  Fingerprints keys = keys_in_service(current().policy, world_.now());
  if (keys.size() > 1 && world_.one_in(2)) keys.erase(world_.pick(keys));
  sign_new_release(keys);
}

void Project::make_last_release() {
  world_.note("the project puts its policy in order");
  signs_plain_files_ = false;
  edit_policy(folder_.path(kPolicy), [&](TrustPolicy& policy) {
    const TrustPolicy before = policy;
    std::set<std::string> served;
    for (const Fingerprint& key : lasting_keys(before)) served.insert(holder_of(key, before));
    served.erase("a");  // So that there is always a change to sign.
    for (const auto& [holder, keys] : before.holders) {
      if (served.count(holder) == 0) policy.add(holder, {world_.new_key()});
    }
    policy.set({{}, {}, std::make_optional(std::optional<uint64_t>())});
    return true;
  });
  sign_in_turn(world_.version_of(read_policy(folder_.path(kPolicy))));
  sign_new_release(lasting_keys(current().policy));
}

void Project::sign_new_release(const Fingerprints& keys) {
  Release made{"release " + std::to_string(releases_.size() + 1)};
  for (const Fingerprint& key : keys)
    sign_release(made, world_.secret(key), current().policy.context, world_.now());
  world_.note("the project releases " + world_.describe(made));
  releases_.push_back(std::move(made));
}

bool Project::has_published(const Fingerprint& version) const {
  return std::any_of(published_.begin(), published_.end(),
                     [&](const Offer& offer) { return offer.version.id == version; });
}

std::vector<Offer> Project::newest_files() const {
  if (published_.back().beside.history.empty()) return published_;
  return {published_.back()};
}

}  // namespace pqsig::test::model
