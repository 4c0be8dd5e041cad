#include "policy/prudence.h"

#include <algorithm>

#include "base/strings.h"
#include "containers/container.h"
#include "policy/places.h"
#include "pqsig/time.h"

namespace pqsig {
namespace {

// A lower bound on the holders who must sign: quorums that share nobody add up.
size_t fewest_signers(std::vector<Quorum> rule) {
  std::stable_sort(rule.begin(), rule.end(),
                   [](const Quorum& left, const Quorum& right) { return left.any > right.any; });
  std::set<std::string> counted;
  size_t signers = 0;
  for (const Quorum& quorum : rule) {
    const auto is_counted = [&](const std::string& holder) { return counted.count(holder) != 0; };
    const auto shared = static_cast<size_t>(std::count_if(quorum.of.begin(), quorum.of.end(), is_counted));
    if (shared >= quorum.any) continue;
    signers += quorum.any - shared;
    counted.insert(quorum.of.begin(), quorum.of.end());
  }
  return signers;
}

}  // namespace

std::set<std::string> holders_in(const std::vector<Quorum>& rule) {
  std::set<std::string> holders;
  for (const Quorum& quorum : rule) holders.insert(quorum.of.begin(), quorum.of.end());
  return holders;
}

void require_prudent_rules(const TrustPolicy& policy) {
  const size_t for_release = fewest_signers(policy.release);
  const size_t for_update = fewest_signers(policy.update);
  if (const size_t most = limits::kSignatureBlocks.most; std::max(for_release, for_update) > most) {
    reject_policy(for_release > most ? "release" : "update",
                  "can never be met: a signature file holds at most " + counted(most, "signature"),
                  "ask for fewer holders");
  }
  if (for_update < for_release && is_met_by(policy.update, holders_in(policy.release))) {
    reject_policy("update",
                  "a release needs " + counted(for_release, "signer") + ", but " +
                      std::to_string(for_update) + " of them could replace the policy, and lower that rule",
                  "ask for as many with 'pqsig policy set --update', or leave updates to keys that sign no "
                  "releases");
  }
}

void require_distinct_new_names(const TrustPolicy& policy, const TrustPolicy* older) {
  const auto is_new = [&](const std::string& name) {
    return older == nullptr || older->holders.count(name) == 0;
  };
  std::map<std::string, std::string> spellings;
  for (const auto& [holder, keys] : policy.holders) {
    const std::string& first = spellings.emplace(lower_case(holder), holder).first->second;
    if (first == holder || !(is_new(first) || is_new(holder))) continue;
    reject_policy("holders", in_quotes(first) + " and " + in_quotes(holder) + " differ only in letter case",
                  "one person must not count twice; use the same spelling, or another name");
  }
}

std::optional<std::string> why_not_counted(const Fingerprint& signer, uint64_t time,
                                           const TrustPolicy& policy, const std::vector<Quorum>& rule) {
  if (policy.revoked_keys().count(signer) != 0) return "the policy revokes it";
  for (const auto& [holder, keys] : policy.holders) {
    for (const auto& [key, retired] : keys) {
      if (key.fingerprint() != signer) continue;
      if (retired && time >= *retired) return "it is retired from " + format_time(*retired);
      if (holders_in(rule).count(holder) != 0) return std::nullopt;
      return "its holder " + in_quotes(holder) + " is in no quorum for this";
    }
  }
  return "the policy does not list it";
}

void TrustPolicy::require_signer(const Fingerprint& signer, const SignOptions& options, uint64_t now) const {
  require_prudent_rules(*this);
  if (expires && now > *expires) {
    throw Error(Errc::kExpired, "the policy expired at " + format_time(*expires),
                "renew it with 'pqsig policy set --expires', and sign that version");
  }
  // A signature without a date is taken to be later than any retirement.
  const bool is_dated = container_for(options.format).carries(Container::kTimes);
  const uint64_t time = is_dated ? std::max(now, options.created.value_or(now)) : kLatestTime;
  const std::optional<std::string> cause = why_not_counted(signer, time, *this, release);
  if (!cause) return;
  const bool needs_date = !is_dated && !why_not_counted(signer, now, *this, release);
  throw Error(Errc::kWrongKey,
              "key " + to_hex(signer) + " would not count: " + *cause +
                  (needs_date ? ", and this signature would have no date" : ""),
              "sign with another key; 'pqsig inspect' lists those of the policy");
}

}  // namespace pqsig
