// What a call to sign settles before it reads any content: its options, its paths and their names.
#pragma once

#include <string>
#include <vector>

#include "pqsig/sign.h"

namespace pqsig {

// With the time, the policy's context and the name as they are signed. Throws for options that do not fit.
SignOptions settled_options(SignOptions options, const OutputOptions& output);

void require_unexpired(const SignOptions& options);

// Empty if none is signed. `own` is the content's own name.
std::string name_to_sign(const std::string& own, const SignOptions& options);

struct ChosenPaths {
  std::vector<std::string> to_sign;  // Never empty.
  std::vector<std::string> excluded;
};

// Leaves out signature files, and what options.exclude matches.
ChosenPaths choose_paths(const std::vector<std::string>& paths, const SignOptions& options,
                         const OutputOptions& output);

// Throws Errc::kUsage if the file is a policy that would be signed as a release, which no update accepts.
void require_no_policy_as_release(const std::string& path, const SignOptions& options);

}  // namespace pqsig
