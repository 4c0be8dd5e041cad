#pragma once

#include <vector>

#include "command.h"

namespace pqsig::app {

struct TrustArguments {
  std::string label;
  std::string key;  // A file; for revoke, also a fingerprint.
  std::vector<std::string> fingerprints;
  bool append = false;
  std::string reason;
};

int run_trust_add(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_list(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_remove(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_revoke(const TrustArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
