// Whom a recipient should trust, by "Whom a policy trusts" in docs/security.md and "Policy histories" in
// docs/format.md. It reads a TrustPolicy's fields and calls none of its functions. It needs no cryptography,
// because each signature says what it was really made for. Change it only when those pages change.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pqsig/trust_policy.h"

namespace pqsig::test::model {

using Fingerprints = std::set<Fingerprint>;

struct Version {
  TrustPolicy policy;
  Fingerprint id;
};

struct StepSignature {
  Fingerprint key;
  std::optional<Fingerprint> parent;  // Empty if the version was signed as a plain file.
  Fingerprint version;
  Bytes body;
};

// A version as a history lists it. Its signatures may have been made for anything.
struct Entry {
  Version version;
  std::optional<Fingerprint> parent;
  std::vector<StepSignature> signatures;
};

struct SignatureFile {
  std::string text;  // Empty if there is no such file.
  std::vector<Entry> history;
  std::vector<StepSignature> plain;
  bool damaged = false;
};

// A policy file, and the file beside it.
struct Offer {
  Version version;
  std::string text;
  SignatureFile beside;
};

struct ReleaseSignature {
  Fingerprint key;
  uint64_t date;
  std::string context;
  std::string content;
};

struct Release {
  std::string content;
  std::string signature_text = {};
  std::vector<ReleaseSignature> signatures = {};
};

// What a recipient brings to a verdict.
struct Outlook {
  uint64_t clock;
  Fingerprints revoked = {};  // Keys and versions.
};

Fingerprints revoked_by(const TrustPolicy& policy);
// The keys that it lists, and has neither revoked nor retired at this time.
Fingerprints keys_in_service(const TrustPolicy& policy, uint64_t time);
Fingerprints lasting_keys(const TrustPolicy& policy);
bool meet_update_rule(const Fingerprints& keys, const TrustPolicy& policy, const Outlook& outlook);
bool meet_release_rule(const Fingerprints& keys, const TrustPolicy& policy, const Outlook& outlook);

enum class Step {
  kPasses,
  kOtherParent,
  kTooFewForOld,
  kTooFewForNew,
  kSerial,
  kContext,
  kDropsRevocation,
  kDeadEnd,
  kRevoked
};

// The first condition that fails, in the order of docs/format.md.
Step judge_step(const Version& trusted, const Entry& entry, const Outlook& outlook);

// Its versions, with the signatures of equal ones pooled.
std::vector<Entry> entries_of(const Offer& offer);

struct Ending {
  Version version;
  bool every_file_passed;
};

// Where an update may end. There are several only if two branches have one serial, which the pages leave
// open.
std::vector<Ending> follow(const Version& stored, const std::vector<Offer>& offers, const Outlook& outlook);

// Whether the offered policy follows from the pin. Empty if that depends on such a choice of branch.
std::optional<bool> follows_from(const Version& pin, const Offer& offer, const Outlook& outlook);

bool release_passes(const Release& release, const Version& version, const Outlook& outlook, uint64_t at);

}  // namespace pqsig::test::model
