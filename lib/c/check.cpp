#include "c/check.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "encoding/key_scan.h"
#include "pqsig/time.h"

namespace pqsig::c {
namespace {

void require(bool condition, const char* cause) {
  if (!condition) throw Error(Errc::kUsage, cause);
}

// Messages quote these texts, so a secret key that was given by mistake must not become one.
void require_text(std::string_view text, const char* if_empty) {
  require(!text.empty(), if_empty);
  require(!scan_for_keys(as_bytes(text)).secret, "a name or a context holds the text of a secret key");
}

// A time in milliseconds, or a negative one, would otherwise pass for the far future.
uint64_t checked_time(uint64_t time) {
  require(time <= kLatestTime, "a time must be in seconds since 1970, and before the year 10000");
  return time;
}

}  // namespace

void Check::require_setting_up() const { require(is_setting_up_, "this verifier has already begun"); }

template <class Value>
void Check::set_once(std::optional<Value>& setting, Value value, const char* what) {
  require_setting_up();
  if (setting) throw Error(Errc::kUsage, std::string(what) + " is already set");
  setting = std::move(value);
}

void Check::set_policy(ByteView text) {
  TrustPolicy::parse(text, find_verifying_scheme);  // So that this call is the one to report a fault in it.
  set_once(policy_, copy_of(text), "the policy");
}

void Check::set_policy_signature(ByteView text) {
  limits::kSignatureFile.check(text.size());
  set_once(policy_signature_, copy_of(text), "the policy's signature");
}

void Check::add_fingerprint(std::string_view hex) {
  require_setting_up();
  const std::optional<Fingerprint> pin = parse_fingerprint(hex);
  require(pin.has_value(), "a fingerprint must be all 64 hex digits");
  pins_.push_back(pin.value());
}

void Check::add_keys(ByteView text) {
  require_setting_up();
  keys_.add(PublicKey::parse(text, find_verifying_scheme));
}

void Check::set_context(std::string context) {
  require_text(context, "the context is empty");
  set_once(context_, std::move(context), "the context");
}

void Check::set_threshold(size_t holders) { set_once(options_.threshold, holders, "the threshold"); }

void Check::add_revocations(ByteView list) {
  require_setting_up();
  distrusted_.revoke_listed(list, "the revocation list");
}

void Check::set_time(uint64_t time) { set_once(options_.at, checked_time(time), "the time"); }

void Check::set_not_before(uint64_t time) {
  set_once(options_.not_before, checked_time(time), "the earliest time");
}

void Check::set_tree_name(std::string name) {
  require_text(name, "the tree's name is empty");
  set_once(options_.tree_name, std::move(name), "the tree's name");
}

void Check::allow_any_name() {
  require_setting_up();
  options_.any_name = true;
}

void Check::end_setting_up() {
  require_setting_up();
  is_setting_up_ = false;
  if (!policy_ && keys_.keys().empty()) throw Error(Errc::kNoKey, "neither a policy nor a key was given");
  if (context_) options_.context = *context_;
  // A caller who gives the history would take it to be checked.
  require(!policy_signature_ || (policy_ && !pins_.empty()),
          "a policy's signature is checked only with the policy and a fingerprint");
  if (policy_) {
    PolicyOffer offer{"", *policy_};
    if (policy_signature_) offer.signature = *policy_signature_;
    const std::vector<PublicKey> others = keys_.keys();
    keys_ = keys_of_policy(offer, pins_, terms());
    keys_.add(others);
  } else {
    if (!pins_.empty()) keys_.pin(pins_);
    keys_.revoke_as(distrusted_);
  }
}

PolicyTerms Check::terms() const { return {current_time(), distrusted_, options_, find_verifying_scheme}; }

void Check::begin(ByteView signature, const std::string& name) {
  end_setting_up();
  require_text(name, "the content's name is empty");
  if (options_.tree_name) options_.name = name;  // Exactly this entry, and not one that its path ends with.
  verification_.emplace(keys_, signature, name, current_time(), options_);
}

Verification& Check::verification() {
  require(verification_.has_value(), "the check of the content has not begun");
  return *verification_;
}

void Check::update(ByteView piece) { verification().update(piece); }

VerifyResult Check::finish() { return verification().finish(); }

VerifyResult Check::check_policy_update(ByteView newer, ByteView signature) {
  require(policy_.has_value(), "there is no policy to update");
  require(pins_.empty(), "an update starts from the stored policy, and takes no fingerprint");
  require(!options_.tree_name && !context_ && !options_.threshold,
          "a policy's update takes no tree's name, context or threshold");
  end_setting_up();
  PolicyOffer offer{"", newer};
  if (!signature.empty()) offer.signature = signature;
  const PolicyUpdate update =
      follow_policy(TrustPolicy::parse(policy_.value(), find_verifying_scheme), {offer}, terms());
  if (update.changed || update.ok()) policy_to_store_ = update.newest.encode();
  return update.offers.at(0).result;
}

}  // namespace pqsig::c
