// The versions of a policy, as its signature file carries them. Nothing here is verified. See docs/format.md.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "pqsig/policy_state.h"

namespace pqsig {

inline constexpr std::string_view kHistoryTitle = "PQSIG POLICY HISTORY";
inline constexpr Fingerprint kNoParent{};

struct PolicyVersion {
  // The version that its signers were shown, or kNoParent. Empty if they signed `text` as a plain file.
  std::optional<Fingerprint> parent;
  std::string text;
  TrustPolicy policy;
  Fingerprint fingerprint;
  std::set<Bytes> signatures;  // The bodies of signature blocks.

  static PolicyVersion tied_to(const Fingerprint& parent, const TrustPolicy& policy);
  // `signature_file` may hold anything else too.
  static PolicyVersion signed_as_file(ByteView text, ByteView signature_file, SchemeLookup schemes);

  // What its signatures are made over.
  Bytes signed_content() const;
  VersionSummary summary() const { return {policy.serial, fingerprint, signatures.size()}; }
};

bool holds_history(ByteView file);
// The bodies of the file's ordinary signature blocks.
std::set<Bytes> plain_signatures_in(ByteView signature_file);

class PolicyHistory {
 public:
  // Adds the versions of every history in the file. Throws Errc::kMalformedSignature or Errc::kLimit, also
  // for a file that holds neither a history nor a signature. What was read before the fault stays.
  void read(ByteView signature_file, SchemeLookup schemes);
  // A version that is there already only gains the signatures.
  void add(PolicyVersion version);

  // By rising serial. Of one that was signed in both ways, the plain file comes last.
  std::vector<const PolicyVersion*> versions() const;
  const PolicyVersion* find(const Fingerprint& fingerprint) const;

 private:
  void read_block(ByteView body, SchemeLookup schemes);

  // The serial, the fingerprint, whether it is a plain file, and a digest of what was signed.
  using Identity = std::tuple<uint64_t, Fingerprint, bool, Fingerprint>;
  std::map<Identity, PolicyVersion> versions_;
};

// The text of a signature file. Throws Errc::kLimit for one that could not be read again.
std::string encode_history(const std::vector<const PolicyVersion*>& versions);

}  // namespace pqsig
