// What differs in the verdict on an SSH signature.
#pragma once

#include "verdict/claims.h"
#include "verdict/comparison.h"

namespace pqsig {

// Throws Errc::kUsage for an option that the format cannot honour.
void require_fit_for_ssh(const VerifyOptions& options);

// Adds a claim if the block names a key that may count. Its signature is not yet checked.
std::optional<Failure> examine_ssh_block(const Policy& policy, ByteView block, unsigned threads,
                                         std::vector<Claim>& claims);

// Checks the signature, which needs the content's digest.
Comparison compare_ssh(const PublicKey& key, const UncheckedSignature& unchecked, const Content& content,
                       const Policy& policy);

}  // namespace pqsig
