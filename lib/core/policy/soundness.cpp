// What every policy must satisfy, whether it was read or built.
#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"
#include "policy/places.h"
#include "pqsig/time.h"
#include "pqsig/trust_policy.h"
#include "schemes/hybrid.h"

namespace pqsig {
namespace {

// The largest whole number that every JSON reader keeps exact.
constexpr uint64_t kLargestSerial = (uint64_t{1} << 53) - 1;

void check_text(const std::string& place, const std::string& text, const Limit& limit) {
  with_source(place, [&] { limit.check(text.size()); });
  if (!is_plain_text(text)) reject_policy(place, "must be one line of UTF-8, without control characters");
  // A reader of key files would find such a key, and take it without the rules.
  if (contains(text, "-----BEGIN")) reject_policy(place, "must not hold armor");
}

void check_name(const std::string& place, const std::string& text, const Limit& limit) {
  if (text.empty()) reject_policy(place, "the name is empty");
  check_text(place, text, limit);
}

void check_holders(const TrustPolicy& policy) {
  std::set<Fingerprint> seen;
  std::map<std::string_view, std::string_view> owners;  // Of each half.
  for (const auto& [holder, keys] : policy.holders) {
    const std::string place = field_place("holders", holder);
    check_name(place, holder, limits::kHolderName);
    if (keys.empty()) reject_policy(place, "has no key");
    for (size_t i = 0; i < keys.size(); ++i) {
      const PublicKey& key = keys[i].key;
      for (const ByteView& part : detail::hybrid::key_parts(key.scheme(), key.bytes())) {
        if (const std::string_view owner = owners.emplace(as_text(part), holder).first->second;
            owner != holder) {
          reject_policy(item_place(place, i),
                        "this key, or a half of it, also belongs to " + in_quotes(owner),
                        "one secret must not count as two holders; give each a key of their own");
        }
      }
      if (!seen.insert(key.fingerprint()).second) reject_policy(item_place(place, i), "this key is repeated");
      if (keys[i].retired > kLatestTime)
        reject_policy(item_place(place, i), "is retired after the year 9999");
      limits::kPolicyKeys.check(seen.size());
    }
  }
}

std::set<Fingerprint> check_revocations(const TrustPolicy& policy) {
  std::set<Fingerprint> revoked;
  for (const auto& [fingerprint, reason] : policy.revoked) {
    const std::string place = item_place("revoked", revoked.size());
    check_text(field_place(place, "reason"), reason, limits::kComment);
    if (!revoked.insert(fingerprint).second) reject_policy(place, "this fingerprint is repeated");
  }
  return revoked;
}

// `can_sign` has every holder, and tells whether they have a key that is not revoked.
void check_rule(const std::string& name, const std::vector<Quorum>& rule,
                const std::map<std::string, bool>& can_sign) {
  if (rule.empty()) reject_policy(name, "the rule is empty");
  for (size_t i = 0; i < rule.size(); ++i) {
    const std::string place = item_place(name, i);
    std::set<std::string_view> listed;
    size_t able = 0;
    for (const std::string& holder : rule[i].of) {
      const std::string holder_place = item_place(field_place(place, "of"), listed.size());
      const auto found = can_sign.find(holder);
      if (found == can_sign.end())
        reject_policy(holder_place,
                      "there is no holder " + in_quotes(holder.substr(0, limits::kHolderName.most)));
      if (!listed.insert(holder).second) reject_policy(holder_place, in_quotes(holder) + " is repeated");
      if (found->second) ++able;
    }
    if (rule[i].any == 0) reject_policy(field_place(place, "any"), "must be at least 1");
    if (rule[i].any <= able) continue;
    reject_policy(place,
                  "can never be met: it needs " + std::to_string(rule[i].any) + ", and lists " +
                      counted(able, "holder") + " with a key that is not revoked",
                  "add a key with 'pqsig policy add' first, or ask for fewer holders");
  }
}

}  // namespace

void TrustPolicy::check() const {
  if (serial == 0 || serial > kLargestSerial)
    reject_policy("serial", "must be from 1 to " + std::to_string(kLargestSerial));
  if (context.empty()) reject_policy("context", "is empty", "name the project, as in 'acme/app'");
  check_text("context", context, limits::kContext);
  // Otherwise a release could pass for an update.
  if (context == kPolicyContext)
    reject_policy("context", in_quotes(context) + " is kept for signing policies");
  if (expires > kLatestTime) reject_policy("expires", "is after the year 9999");
  check_holders(*this);
  const std::set<Fingerprint> dead = check_revocations(*this);
  std::map<std::string, bool> can_sign;
  for (const auto& [holder, keys] : holders) {
    can_sign[holder] = std::any_of(keys.begin(), keys.end(), [&](const PolicyKey& held) {
      return dead.count(held.key.fingerprint()) == 0;
    });
  }
  check_rule("release", release, can_sign);
  check_rule("update", update, can_sign);
}

}  // namespace pqsig
