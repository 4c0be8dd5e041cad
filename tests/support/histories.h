// Histories of policies, including ones that `policy sign` would never write.
#pragma once

#include "policy/history.h"
#include "support/envelopes.h"

namespace pqsig::test {

// `policy`, as signed by these keys after they were shown `parent`.
inline PolicyVersion signed_step(const Fingerprint& parent, const TrustPolicy& policy,
                                 const std::vector<SecretKey>& signers, std::optional<uint64_t> date = {}) {
  PolicyVersion version = PolicyVersion::tied_to(parent, policy);
  SignOptions options;
  options.context = kPolicyContext;
  options.created = date;
  for (const SecretKey& signer : signers)
    version.signatures.insert(
        first_body(sign_text(signer, std::string(as_text(version.signed_content())), options)));
  return version;
}

inline std::string history_of(const std::vector<PolicyVersion>& versions) {
  std::vector<const PolicyVersion*> pointers;
  pointers.reserve(versions.size());
  for (const PolicyVersion& version : versions) pointers.push_back(&version);
  return encode_history(pointers);
}

}  // namespace pqsig::test
