// Policies and their changes, in words.
#include "base/strings.h"
#include "pqsig/time.h"
#include "pqsig/trust_policy.h"

namespace pqsig {
namespace {

struct Standing {
  std::string holder;
  PolicyKey held;

  std::string name() const { return "key " + to_hex(held.key.fingerprint()) + " of " + in_quotes(holder); }
};

using Standings = std::map<std::pair<std::string, Fingerprint>, Standing>;

Standings standings_in(const TrustPolicy& policy) {
  Standings standings;
  for (const auto& [holder, keys] : policy.holders) {
    for (const PolicyKey& held : keys) standings.insert({{holder, held.key.fingerprint()}, {holder, held}});
  }
  return standings;
}

}  // namespace

std::string describe_rule(const std::vector<Quorum>& rule) {
  std::string words;
  for (const Quorum& quorum : rule) {
    if (!words.empty()) words += ", and also ";
    if (quorum.of.size() > 1) words += "any " + std::to_string(quorum.any) + " of ";
    for (const std::string& holder : quorum.of)
      words += (&holder == quorum.of.data() ? "" : ", ") + in_quotes(holder);
  }
  return words;
}

std::vector<std::string> describe_changes(const TrustPolicy& older, const TrustPolicy& newer) {
  std::vector<std::string> changes;
  const Standings before = standings_in(older);
  const Standings after = standings_in(newer);
  for (const auto& [id, standing] : before) {
    if (after.count(id) == 0) changes.push_back("removed " + standing.name());
  }
  for (const auto& [id, standing] : after) {
    const auto old = before.find(id);
    if (old == before.end())
      changes.push_back("added " + standing.name() + " (" + standing.held.key.scheme_name() + ")");
    const std::optional<uint64_t>& retired = standing.held.retired;
    if (old == before.end() ? !retired : retired == old->second.held.retired) continue;
    changes.push_back(retired ? "retired " + standing.name() + " at " + format_time(*retired)
                              : standing.name() + " is no longer retired");
  }
  const std::set<Fingerprint> revoked = older.revoked_keys();
  for (const auto& [fingerprint, reason] : newer.revoked) {
    if (revoked.count(fingerprint) == 0)
      changes.push_back("revoked key " + to_hex(fingerprint) + (reason.empty() ? "" : ": " + reason));
  }
  if (const std::string rule = describe_rule(newer.release); rule != describe_rule(older.release))
    changes.push_back("a release now needs " + rule);
  if (const std::string rule = describe_rule(newer.update); rule != describe_rule(older.update))
    changes.push_back("an update now needs " + rule);
  if (newer.expires != older.expires)
    changes.push_back(newer.expires ? "it now expires at " + format_time(*newer.expires)
                                    : "it no longer expires");
  return changes;
}

}  // namespace pqsig
