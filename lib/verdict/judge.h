// The verdict on content that has been read, against claims that have been authenticated.
#pragma once

#include "container/content.h"
#include "verdict/claims.h"

namespace pqsig {

// Empty if no claim is in force, so that the content need not be read.
HashSet hashes_needed(const Claims& claims);

// Fills in the reason, the signers and the differences.
void judge(const Claims& claims, const Content& content, const Policy& policy, VerifyResult& result);

void fail(VerifyResult& result, const Failure& failure);

}  // namespace pqsig
