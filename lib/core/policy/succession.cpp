// Which versions of a policy a recipient takes. The words for those that fail are in refusals.cpp.
#include <algorithm>

#include "policy/enforcement.h"
#include "policy/refusals.h"
#include "pqsig/policy_updates.h"
#include "verdict/judge.h"

namespace pqsig {
namespace {

// An offer, as far as it could be read.
struct ParsedOffer {
  ParsedOffer(const PolicyOffer& offer, SchemeLookup schemes) : path(offer.path) {
    const ByteView signature = offer.signature.value_or(ByteView());
    attempt([&] { version = PolicyVersion::signed_as_file(offer.policy, {}, schemes); });
    if (offer.signature) attempt([&] { history.read(signature, schemes); });
    if (!version) return;
    attempt([&] { version->signatures = plain_signatures_in(signature); });
    if (!version->signatures.empty()) attempt([&] { history.add(*version); });
  }

  template <class Reading>
  void attempt(const Reading& reading) try {
    reading();
  } catch (const Error& error) {
    if (!damage) damage = refusal_for_damage(error);
  }

  // One that is no policy sorts last, and so is never left out as an old one.
  uint64_t serial() const { return version ? version->policy.serial : UINT64_MAX; }

  std::string path;
  std::optional<PolicyVersion> version;
  PolicyHistory history;
  std::optional<Failure> damage;
};

// The offered versions and their ancestors come first, so that a history with two branches leads to the one
// that was offered. The rest follow, since one of them may revoke the key of whoever made the offer.
std::vector<const PolicyVersion*> in_order_of_trial(const std::vector<ParsedOffer>& offers) {
  std::vector<const PolicyVersion*> versions;
  std::set<Fingerprint> wanted;
  for (const ParsedOffer& offer : offers) {
    if (offer.version) wanted.insert(offer.version->fingerprint);
    for (const PolicyVersion* version : offer.history.versions()) versions.push_back(version);
  }
  std::stable_sort(versions.begin(), versions.end(), [](const auto* left, const auto* right) {
    return left->policy.serial < right->policy.serial;
  });
  std::map<Fingerprint, uint64_t> serial_of_child;  // The highest of a wanted version with that parent.
  uint64_t serial_of_plain_file = 0;                // Such a version names no parent, so any may be that.
  for (auto newest = versions.rbegin(); newest != versions.rend(); ++newest) {
    const PolicyVersion& version = **newest;
    if (version.policy.serial < std::max(serial_of_plain_file, serial_of_child[version.fingerprint]))
      wanted.insert(version.fingerprint);
    if (wanted.count(version.fingerprint) == 0) continue;
    uint64_t& highest = version.parent ? serial_of_child[*version.parent] : serial_of_plain_file;
    highest = std::max(highest, version.policy.serial);
  }
  std::stable_partition(versions.begin(), versions.end(),
                        [&](const auto* version) { return wanted.count(version->fingerprint) != 0; });
  return versions;
}

void add_signers(const VerifyResult& other, VerifyResult& result) {
  for (const Endorsement& signer : other.signers) {
    const auto is_same = [&](const Endorsement& known) { return known.fingerprint == signer.fingerprint; };
    if (std::none_of(result.signers.begin(), result.signers.end(), is_same)) result.signers.push_back(signer);
  }
}

// Holds the newest version that is trusted.
class Follower {
 public:
  Follower(const TrustPolicy& stored, const PolicyTerms& terms)
      : terms_(terms), policy_(stored), fingerprint_(stored.fingerprint()), rule_(rule_of(stored)) {
    reached_[fingerprint_].reason = Reason::kOk;
  }

  void try_step(const PolicyVersion& next, const VerifyOptions& options) {
    if (next.policy.serial <= policy_.serial || next.parent.value_or(fingerprint_) != fingerprint_) return;
    VerifyResult result = rule_.check(next, terms_.now, options);
    if (!result.ok()) return refuse(next, refusal_by_older_rule(result, policy_, next));
    if (const auto cause = why_not_successor(policy_, next.policy))
      return refuse(next, refusal_as_successor(*cause, policy_, next));
    UpdateRule own_rule = rule_of(next.policy);
    const VerifyResult own = own_rule.check(next, terms_.now, options);
    if (!own.ok()) return refuse(next, refusal_by_own_rule(own, next));
    add_signers(own, result);

    steps_.push_back({policy_, next.policy});
    reached_[next.fingerprint] = std::move(result);
    policy_ = next.policy;
    fingerprint_ = next.fingerprint;
    rule_ = std::move(own_rule);
    blocked_.reset();
  }

  // Only the newest version held can answer the newest offer.
  VerifyResult verdict_on(const ParsedOffer& offer, const ParsedOffer& newest) const {
    VerifyResult result;
    if (const std::optional<Failure> failure = why_not_reached(offer, newest)) {
      fail(result, *failure);
    } else {
      result = reached_.at(offer.version.value().fingerprint);
    }
    result.path = offer.path;
    return result;
  }

  const TrustPolicy& policy() const { return policy_; }
  std::vector<PolicyChange> take_steps() { return std::move(steps_); }

 private:
  // An earlier time of judging must not bring a retired key back.
  UpdateRule rule_of(const TrustPolicy& policy) const {
    return {policy, terms_.distrusted, std::max(terms_.now, terms_.options.at.value_or(0))};
  }

  void refuse(const PolicyVersion& version, const Failure& failure) {
    refused_.emplace(version.fingerprint, failure);
    if (!blocked_) blocked_ = failure;
  }

  std::optional<Failure> why_not_reached(const ParsedOffer& offer, const ParsedOffer& newest) const {
    if (offer.damage) return offer.damage;
    const PolicyVersion& version = offer.version.value();
    if (terms_.distrusted.is_revoked(version.fingerprint)) return refusal_as_revoked(version.fingerprint);
    if (reached_.count(version.fingerprint) != 0 &&
        (&offer != &newest || version.fingerprint == fingerprint_))
      return std::nullopt;
    if (const auto refused = refused_.find(version.fingerprint); refused != refused_.end())
      return refused->second;
    return refusal_as_unreached(version, offer.history, policy_, blocked_);
  }

  const PolicyTerms& terms_;
  TrustPolicy policy_;
  Fingerprint fingerprint_;
  UpdateRule rule_;
  std::vector<PolicyChange> steps_;
  std::map<Fingerprint, VerifyResult> reached_;
  std::map<Fingerprint, Failure> refused_;
  std::optional<Failure> blocked_;  // Of the first step from policy_ that failed.
};

// `offers` is sorted by serial.
PolicyUpdate follow(const TrustPolicy& stored, const std::vector<ParsedOffer>& offers,
                    const PolicyTerms& terms) {
  const ParsedOffer& newest = offers.back();
  Follower follower(stored, terms);
  VerifyOptions of_any_age = terms.options;
  of_any_age.not_before.reset();  // The steps that lead to a fresh version may be old.
  for (const PolicyVersion* version : in_order_of_trial(offers))
    follower.try_step(*version, version->policy.serial < newest.serial() ? of_any_age : terms.options);

  std::vector<PolicyChange> steps = follower.take_steps();
  PolicyUpdate update{follower.policy(), !steps.empty()};
  auto step = steps.begin();
  for (const ParsedOffer& offer : offers) {
    if (&offer != &newest && offer.serial() < stored.serial) continue;
    OfferVerdict& verdict = update.offers.emplace_back(OfferVerdict{follower.verdict_on(offer, newest)});
    for (; step != steps.end() && (&offer == &newest || step->after.serial <= offer.serial()); ++step)
      verdict.steps.push_back(std::move(*step));
  }
  return update;
}

}  // namespace

bool PolicyUpdate::ok() const {
  return !offers.empty() && std::all_of(offers.begin(), offers.end(),
                                        [](const OfferVerdict& offer) { return offer.result.ok(); });
}

PolicyUpdate follow_policy(const TrustPolicy& stored, const std::vector<PolicyOffer>& offers,
                           const PolicyTerms& terms) {
  if (offers.empty()) throw Error(Errc::kUsage, "no policy was given to update to");
  std::vector<ParsedOffer> parsed;
  parsed.reserve(offers.size());
  for (const PolicyOffer& offer : offers) parsed.emplace_back(offer, terms.schemes);
  std::stable_sort(parsed.begin(), parsed.end(),
                   [](const auto& left, const auto& right) { return left.serial() < right.serial(); });
  return follow(stored, parsed, terms);
}

std::optional<Failure> check_pins(const PolicyOffer& offer, const std::vector<Fingerprint>& pins,
                                  const PolicyTerms& terms) {
  if (pins.empty()) return std::nullopt;
  TrustPolicy::parse(offer.policy, terms.schemes);
  const std::vector<ParsedOffer> offers{ParsedOffer(offer, terms.schemes)};
  const ParsedOffer& parsed = offers.back();
  if (parsed.damage) return parsed.damage;

  const PolicyVersion* start = nullptr;
  for (const Fingerprint& pin : pins) {
    const PolicyVersion* pinned =
        pin == parsed.version.value().fingerprint ? &parsed.version.value() : parsed.history.find(pin);
    if (pinned == nullptr) throw unknown_pin(pin, offer);
    if (start == nullptr || pinned->policy.serial > start->policy.serial) start = pinned;
  }
  // The other options are the release's.
  PolicyTerms for_steps{terms.now, terms.distrusted, {}, terms.schemes};
  for_steps.options.at = terms.options.at;
  for_steps.options.allow_insecure = terms.options.allow_insecure;
  const VerifyResult result = follow(start->policy, offers, for_steps).offers.at(0).result;
  if (result.ok()) return std::nullopt;
  return refusal_of_pin(result);
}

TrustedKeys keys_of_policy(const PolicyOffer& offer, const std::vector<Fingerprint>& pins,
                           const PolicyTerms& terms) {
  TrustedKeys keys = release_keys(TrustPolicy::parse(offer.policy, terms.schemes), offer.path,
                                  check_pins(offer, pins, terms));
  keys.revoke_as(terms.distrusted);
  return keys;
}

}  // namespace pqsig
