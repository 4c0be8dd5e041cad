#include "policy/enforcement.h"

#include <algorithm>

#include "base/strings.h"
#include "encoding/armor.h"
#include "pqsig/verification.h"

namespace pqsig {
namespace {

// `rules` has the context and the quorums, and gets what the policy says of its keys.
TrustedKeys keys_under(TrustRules rules, const TrustPolicy& policy, const std::string& file) {
  rules.policy = policy.fingerprint();  // Also refuses a policy that is not sound.
  std::vector<PublicKey> keys;
  for (const auto& [holder, held] : policy.holders) {
    for (const auto& [key, retired] : held) {
      keys.push_back(key);
      rules.holder_of[key.fingerprint()] = holder;
      if (retired) rules.retired[key.fingerprint()] = *retired;
    }
  }
  TrustedKeys trusted(keys, std::move(rules), file);
  for (const PolicyRevocation& revocation : policy.revoked) trusted.revoke(revocation.fingerprint);
  return trusted;
}

}  // namespace

TrustedKeys release_keys(const TrustPolicy& policy, const std::string& file,
                         const std::optional<Failure>& broken_pin) {
  TrustRules rules{policy.context, policy.release, {}, {}};
  rules.expires = policy.expires;
  rules.broken_pin = broken_pin;
  return keys_under(std::move(rules), policy, file);
}

TrustedKeys TrustPolicy::trusted_keys(const std::string& file) const {
  return release_keys(*this, file, std::nullopt);
}

std::set<Fingerprint> TrustPolicy::revoked_keys() const {
  std::set<Fingerprint> fingerprints;
  for (const PolicyRevocation& revocation : revoked) fingerprints.insert(revocation.fingerprint);
  return fingerprints;
}

std::set<std::string> TrustPolicy::lasting_holders() const {
  const std::set<Fingerprint> dead = revoked_keys();
  std::set<std::string> lasting;
  for (const auto& [holder, keys] : holders) {
    for (const auto& [key, retired] : keys) {
      if (!retired && dead.count(key.fingerprint()) == 0) lasting.insert(holder);
    }
  }
  return lasting;
}

bool is_met_by(const std::vector<Quorum>& rule, const std::set<std::string>& holders) {
  return std::all_of(rule.begin(), rule.end(), [&](const Quorum& quorum) {
    const auto is_there = [&](const std::string& holder) { return holders.count(holder) != 0; };
    return static_cast<size_t>(std::count_if(quorum.of.begin(), quorum.of.end(), is_there)) >= quorum.any;
  });
}

std::optional<std::string> why_not_successor(const TrustPolicy& older, const TrustPolicy& newer) {
  if (newer.serial <= older.serial)
    return "its serial " + std::to_string(newer.serial) + " is not higher than " +
           std::to_string(older.serial);
  if (newer.context != older.context)
    return "its context " + in_quotes(newer.context) + " is not " + in_quotes(older.context);
  const std::set<Fingerprint> kept = newer.revoked_keys();
  for (const PolicyRevocation& revocation : older.revoked) {
    if (kept.count(revocation.fingerprint) == 0)
      return "it drops the revocation of key " + to_hex(revocation.fingerprint);
  }
  if (!newer.can_always_be_updated()) return std::string(kStrandsRecipients);
  return std::nullopt;
}

// The policy's expiry is left out, so that an expired version can still be updated.
UpdateRule::UpdateRule(const TrustPolicy& policy, const TrustedKeys& distrusted,
                       std::optional<uint64_t> retirement_clock) {
  TrustRules rules{std::string(kPolicyContext), policy.update, {}, {}};
  rules.retirement_clock = retirement_clock;
  keys_ = keys_under(std::move(rules), policy, "");
  keys_.revoke_as(distrusted);
}

VerifyResult UpdateRule::check(const PolicyVersion& version, uint64_t now, VerifyOptions options) const {
  options.any_name = true;  // The context and the serial say what it is, so a project may name the file.
  std::string blocks;
  for (const Bytes& body : version.signatures) blocks += as_text(to_armor(BlockType::kSignature, body));
  const auto verify = [&](ByteView content) {
    Verification verification(keys_, as_bytes(blocks), "", now, options);
    verification.update(content);
    return verification.finish();
  };
  VerifyResult result = verify(version.signed_content());
  // A plain file that was signed as pqsig wrote it may since have been saved in another layout.
  if (!version.parent && result.reason == Reason::kModified)
    result = verify(as_bytes(version.policy.encode()));
  result.warnings.clear();
  for (Endorsement& signer : result.signers) signer.name.clear();
  return result;
}

}  // namespace pqsig
