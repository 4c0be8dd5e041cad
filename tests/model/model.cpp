#include "model/model.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

namespace pqsig::test::model {
namespace {

constexpr uint64_t kEndOfTime = std::numeric_limits<uint64_t>::max();

bool meet(const std::vector<Quorum>& rule, const Fingerprints& keys, const TrustPolicy& policy,
          const Outlook& outlook) {
  const auto counts = [&](const PolicyKey& listed) {
    const Fingerprint& key = listed.key.fingerprint();
    return keys.count(key) != 0 && outlook.revoked.count(key) == 0 && revoked_by(policy).count(key) == 0;
  };
  const auto has_signed = [&](const std::string& holder) {
    const std::vector<PolicyKey>& own = policy.holders.at(holder);
    return std::any_of(own.begin(), own.end(), counts);
  };
  return std::all_of(rule.begin(), rule.end(), [&](const Quorum& quorum) {
    return static_cast<size_t>(std::count_if(quorum.of.begin(), quorum.of.end(), has_signed)) >= quorum.any;
  });
}

Fingerprints signers_of(const Entry& entry) {
  Fingerprints keys;
  for (const StepSignature& signature : entry.signatures) {
    if (signature.version == entry.version.id && signature.parent == entry.parent) keys.insert(signature.key);
  }
  return keys;
}

// By the parents that the entries claim. One that claims none may follow any earlier version.
Fingerprints leading_to(const std::vector<Offer>& offers, const std::vector<Entry>& entries) {
  Fingerprints found;
  for (const Offer& offer : offers) found.insert(offer.version.id);
  for (size_t known = 0; known != found.size();) {
    known = found.size();
    for (const Entry& earlier : entries) {
      const Version& from = earlier.version;
      for (const Entry& next : entries) {
        if (found.count(next.version.id) != 0 && next.version.policy.serial > from.policy.serial &&
            next.parent.value_or(from.id) == from.id) {
          found.insert(from.id);
        }
      }
    }
  }
  return found;
}

// By rising serial, first those that lead to a policy file and then the others.
std::vector<const Version*> next_versions(const Version& from, const std::vector<Entry>& entries,
                                          const Fingerprints& leading, const Outlook& outlook) {
  std::map<std::pair<bool, uint64_t>, std::vector<const Version*>> by_rank;
  for (const Entry& entry : entries) {
    if (judge_step(from, entry, outlook) != Step::kPasses) continue;
    by_rank[{leading.count(entry.version.id) == 0, entry.version.policy.serial}].push_back(&entry.version);
  }
  if (by_rank.empty()) return {};
  return by_rank.begin()->second;
}

using Path = std::vector<const Version*>;

bool every_file_passes(const std::vector<Offer>& offers, const Path& path, const Outlook& outlook) {
  uint64_t newest = 0;
  for (const Offer& offer : offers) newest = std::max(newest, offer.version.policy.serial);
  const auto passes = [&](const Offer& offer) {
    const bool is_left_out = offer.version.policy.serial < path.front()->policy.serial;
    const auto is_offered = [&](const Version* version) { return version->id == offer.version.id; };
    return is_left_out || (std::any_of(path.begin(), path.end(), is_offered) && !offer.beside.damaged &&
                           outlook.revoked.count(offer.version.id) == 0);
  };
  return path.back()->policy.serial == newest && std::all_of(offers.begin(), offers.end(), passes);
}

}  // namespace

Fingerprints revoked_by(const TrustPolicy& policy) {
  Fingerprints keys;
  for (const PolicyRevocation& revocation : policy.revoked) keys.insert(revocation.fingerprint);
  return keys;
}

Fingerprints keys_in_service(const TrustPolicy& policy, uint64_t time) {
  Fingerprints keys;
  for (const auto& [holder, own] : policy.holders) {
    for (const PolicyKey& listed : own) {
      if (!listed.retired || time < *listed.retired) keys.insert(listed.key.fingerprint());
    }
  }
  for (const Fingerprint& key : revoked_by(policy)) keys.erase(key);
  return keys;
}

Fingerprints lasting_keys(const TrustPolicy& policy) { return keys_in_service(policy, kEndOfTime); }

bool meet_update_rule(const Fingerprints& keys, const TrustPolicy& policy, const Outlook& outlook) {
  Fingerprints unretired;
  for (const Fingerprint& key : keys_in_service(policy, outlook.clock)) {
    if (keys.count(key) != 0) unretired.insert(key);
  }
  return meet(policy.update, unretired, policy, outlook);
}

bool meet_release_rule(const Fingerprints& keys, const TrustPolicy& policy, const Outlook& outlook) {
  return meet(policy.release, keys, policy, outlook);
}

Step judge_step(const Version& trusted, const Entry& entry, const Outlook& outlook) {
  const TrustPolicy& older = trusted.policy;
  const TrustPolicy& newer = entry.version.policy;
  if (entry.parent && *entry.parent != trusted.id) return Step::kOtherParent;
  if (!meet_update_rule(signers_of(entry), older, outlook)) return Step::kTooFewForOld;
  if (!meet_update_rule(signers_of(entry), newer, outlook)) return Step::kTooFewForNew;
  if (newer.serial <= older.serial) return Step::kSerial;
  if (newer.context != older.context) return Step::kContext;
  for (const Fingerprint& key : revoked_by(older)) {
    if (revoked_by(newer).count(key) == 0) return Step::kDropsRevocation;
  }
  if (!meet_update_rule(lasting_keys(newer), newer, {outlook.clock})) return Step::kDeadEnd;
  if (outlook.revoked.count(trusted.id) != 0 || outlook.revoked.count(entry.version.id) != 0)
    return Step::kRevoked;
  return Step::kPasses;
}

std::vector<Entry> entries_of(const Offer& offer) {
  std::vector<Entry> pooled;
  if (!offer.beside.plain.empty()) pooled.push_back({offer.version, std::nullopt, offer.beside.plain});
  for (const Entry& entry : offer.beside.history) {
    const auto equal = std::find_if(pooled.begin(), pooled.end(), [&](const Entry& other) {
      return other.version.id == entry.version.id && other.parent == entry.parent;
    });
    if (equal == pooled.end()) {
      pooled.push_back(entry);
    } else {
      equal->signatures.insert(equal->signatures.end(), entry.signatures.begin(), entry.signatures.end());
    }
  }
  return pooled;
}

std::vector<Ending> follow(const Version& stored, const std::vector<Offer>& offers, const Outlook& outlook) {
  std::vector<Entry> entries;
  for (const Offer& offer : offers) {
    for (Entry& entry : entries_of(offer)) entries.push_back(std::move(entry));
  }
  const Fingerprints leading = leading_to(offers, entries);
  std::vector<Ending> endings;
  std::vector<Path> open{Path{&stored}};
  while (!open.empty()) {
    const Path path = std::move(open.back());
    open.pop_back();
    const std::vector<const Version*> choices = next_versions(*path.back(), entries, leading, outlook);
    if (choices.empty()) endings.push_back({*path.back(), every_file_passes(offers, path, outlook)});
    Fingerprints taken;
    for (const Version* next : choices) {
      Path longer = path;
      longer.push_back(next);
      if (taken.insert(next->id).second) open.push_back(std::move(longer));
    }
  }
  return endings;
}

std::optional<bool> follows_from(const Version& pin, const Offer& offer, const Outlook& outlook) {
  const std::vector<Entry>& history = offer.beside.history;
  const auto is_pinned = [&](const Entry& entry) { return entry.version.id == pin.id; };
  if (offer.version.id != pin.id && std::none_of(history.begin(), history.end(), is_pinned)) return false;
  std::set<bool> verdicts;
  for (const Ending& ending : follow(pin, {offer}, outlook)) verdicts.insert(ending.every_file_passed);
  if (verdicts.size() > 1) return std::nullopt;
  return *verdicts.begin();
}

bool release_passes(const Release& release, const Version& version, const Outlook& outlook, uint64_t at) {
  const TrustPolicy& policy = version.policy;
  if (outlook.revoked.count(version.id) != 0 || (policy.expires && at > *policy.expires)) return false;
  Fingerprints keys;
  for (const ReleaseSignature& signature : release.signatures) {
    if (signature.content == release.content && signature.context == policy.context &&
        keys_in_service(policy, signature.date).count(signature.key) != 0) {
      keys.insert(signature.key);
    }
  }
  return meet_release_rule(keys, policy, outlook);
}

}  // namespace pqsig::test::model
