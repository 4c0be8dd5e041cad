// Making a policy, and the changes that have a command.
#include <algorithm>

#include "base/strings.h"
#include "policy/prudence.h"
#include "pqsig/time.h"

namespace pqsig {
namespace {

// Leaves the policy as it was unless `change` returns true, and what it made is sound.
template <class Change>
bool amend(TrustPolicy& policy, Change&& change) {
  TrustPolicy next = policy;
  if (!change(next)) return false;
  ++next.serial;
  next.check();
  require_prudent_rules(next);
  require_distinct_new_names(next, &policy);
  policy = std::move(next);
  return true;
}

// A mistyped fingerprint must not look like a key that has been dealt with.
std::vector<PolicyKey*> find_keys(TrustPolicy& policy, const std::vector<Fingerprint>& fingerprints) {
  std::map<Fingerprint, PolicyKey*> listed;
  for (auto& [holder, keys] : policy.holders) {
    for (PolicyKey& held : keys) listed[held.key.fingerprint()] = &held;
  }
  std::vector<PolicyKey*> found;
  for (const Fingerprint& fingerprint : fingerprints) {
    if (listed.count(fingerprint) == 0)
      throw Error(Errc::kWrongKey, "the policy has no key " + to_hex(fingerprint),
                  "'pqsig inspect' lists its keys");
    found.push_back(listed.at(fingerprint));
  }
  return found;
}

}  // namespace

Quorum parse_quorum(std::string_view text) {
  const size_t colon = text.find(':');
  const std::optional<uint64_t> any = parse_decimal(text.substr(0, colon));
  if (!any || colon == std::string_view::npos) {
    throw Error(Errc::kUsage, in_quotes(text) + " is not a quorum",
                "give a number and the holders, as in 2:alice,bob,carol");
  }
  Quorum quorum{static_cast<size_t>(std::min<uint64_t>(*any, SIZE_MAX)), {}};
  for (size_t start = colon + 1; start <= text.size();) {
    const size_t end = std::min(text.find(',', start), text.size());
    quorum.of.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return quorum;
}

TrustPolicy TrustPolicy::create(const std::string& context,
                                const std::map<std::string, std::vector<PublicKey>>& holders,
                                size_t threshold) {
  TrustPolicy policy;
  policy.context = context;
  Quorum everyone{threshold, {}};
  for (const auto& [holder, keys] : holders) {
    everyone.of.push_back(holder);
    std::vector<PolicyKey>& held = policy.holders[holder];
    for (const PublicKey& key : keys) held.push_back({key});
  }
  policy.release = policy.update = {everyone};
  policy.check();
  require_prudent_rules(policy);
  require_distinct_new_names(policy, nullptr);
  return policy;
}

bool TrustPolicy::add(const std::string& holder, const std::vector<PublicKey>& keys) {
  const std::set<Fingerprint> dead = revoked_keys();
  return amend(*this, [&](TrustPolicy& next) {
    std::vector<PolicyKey>& held = next.holders[holder];
    const size_t had = held.size();
    std::set<Fingerprint> known;
    for (const PolicyKey& old : held) known.insert(old.key.fingerprint());
    for (const PublicKey& key : keys) {
      if (dead.count(key.fingerprint()) != 0)
        throw Error(Errc::kWrongKey, "the policy has revoked key " + to_hex(key.fingerprint()),
                    "add a new key instead");
      if (known.insert(key.fingerprint()).second) held.push_back({key});
    }
    for (std::vector<Quorum>* rule : {&next.release, &next.update}) {
      for (Quorum& quorum : *rule) {
        if (had == 0 && quorum.of.size() == holders.size()) quorum.of.push_back(holder);
      }
    }
    return held.size() > had;
  });
}

bool TrustPolicy::set(const PolicySettings& settings) {
  return amend(*this, [&](TrustPolicy& next) {
    if (!settings.release.empty()) next.release = settings.release;
    if (!settings.update.empty()) next.update = settings.update;
    next.expires = settings.expires.value_or(expires);
    return next.fingerprint() != fingerprint();
  });
}

bool TrustPolicy::retire(const std::vector<Fingerprint>& keys, std::optional<uint64_t> time, uint64_t now) {
  return amend(*this, [&](TrustPolicy& next) {
    bool changed = false;
    for (PolicyKey* held : find_keys(next, keys)) {
      const bool has_passed = held->retired && *held->retired <= now;
      if (has_passed && time > held->retired) {
        throw Error(Errc::kConflict,
                    "key " + to_hex(held->key.fingerprint()) + " was retired at " +
                        format_time(*held->retired) + ", and a later time would bring it back",
                    "add a new key instead");
      }
      if ((has_passed && !time) || held->retired == time.value_or(now)) continue;
      held->retired = time.value_or(now);
      changed = true;
    }
    return changed;
  });
}

bool TrustPolicy::revoke(const std::vector<Fingerprint>& keys, const std::string& reason) {
  std::set<Fingerprint> dead = revoked_keys();
  return amend(*this, [&](TrustPolicy& next) {
    for (const PolicyKey* held : find_keys(next, keys)) {
      if (dead.insert(held->key.fingerprint()).second)
        next.revoked.push_back({held->key.fingerprint(), reason});
    }
    return next.revoked.size() > revoked.size();
  });
}

}  // namespace pqsig
