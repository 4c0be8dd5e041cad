#include "model/world.h"

#include <stdexcept>

#include "support/envelopes.h"

namespace pqsig::test::model {

void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error("this does not hold: " + property);
}

PublicKey World::new_key() {
  constexpr size_t kSeedSize = 32;
  const SecretKey key = key_from_secret("ed25519", random_.bytes(kSeedSize));
  secrets_.emplace(key.public_key().fingerprint(), key);
  names_.emplace(key.public_key().fingerprint(), "k" + std::to_string(secrets_.size()));
  return key.public_key();
}

Version World::version_of(const TrustPolicy& policy) {
  const Fingerprint id = policy.fingerprint();
  if (names_.count(id) == 0) {
    names_.emplace(id, "v" + std::to_string(++versions_));
    note("  " + name(id) + " is " + describe(policy));
  }
  return {policy, id};
}

std::string World::describe(const Fingerprints& fingerprints) const {
  std::string text;
  for (const Fingerprint& fingerprint : fingerprints) text += (text.empty() ? "" : " ") + name(fingerprint);
  return "{" + text + "}";
}

std::string World::describe(const TrustPolicy& policy) const {
  std::string text = "serial " + std::to_string(policy.serial) + " of " + policy.context;
  for (const auto& [holder, keys] : policy.holders) {
    text += "; " + holder + ":";
    for (const PolicyKey& listed : keys) {
      text += " " + name(listed.key.fingerprint());
      if (listed.retired) text += " (until " + format_time(*listed.retired) + ")";
    }
  }
  text += "; release: " + describe_rule(policy.release) + "; update: " + describe_rule(policy.update);
  if (policy.expires) text += "; expires " + format_time(*policy.expires);
  return text + "; revokes " + describe(revoked_by(policy));
}

std::string World::describe(const Entry& entry) const {
  std::string text = name(entry.version.id);
  if (!entry.parent) {
    text += " as a file";
  } else if (names_.count(*entry.parent) != 0) {
    text += " after " + name(*entry.parent);
  }
  text += " by";
  for (const StepSignature& signature : entry.signatures) {
    const bool fits = signature.version == entry.version.id && signature.parent == entry.parent;
    text += " " + name(signature.key) + (fits ? "" : " (replayed)");
  }
  return text;
}

std::string World::describe(const Offer& offer) const {
  std::string history = offer.beside.damaged ? "damaged" : "";
  for (const Entry& entry : entries_of(offer)) history += (history.empty() ? "" : ", ") + describe(entry);
  return name(offer.version.id) + " [" + history + "]";
}

std::string World::describe(const Release& release) const {
  std::string text = "'" + release.content + "' by";
  for (const ReleaseSignature& signature : release.signatures) {
    text += " " + name(signature.key) + " (" + signature.context + ", " + format_time(signature.date) +
            (signature.content == release.content ? ")" : ", replayed)");
  }
  return text;
}

}  // namespace pqsig::test::model
