// What verify and checksums take from their common options: who is trusted, and what is demanded of them.
#pragma once

#include "commands/commands.h"

namespace pqsig::app {

// From the policy, the files, the store or the variable, with every list of revocations applied.
TrustedKeys trusted_keys(const VerifyArguments& arguments, const CommonArguments& common);

VerifyOptions verify_options(const VerifyArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
