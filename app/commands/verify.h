#pragma once

#include "command.h"
#include "pqsig/verify.h"

namespace pqsig::app {

struct VerifyArguments {
  std::vector<std::string> paths;
  std::vector<std::string> public_keys;
  std::vector<std::string> labels;
  std::vector<std::string> fingerprints;
  std::vector<std::string> revoked;
  VerifyOptions options;  // But for the time, which is still text.
  std::string format;
  std::string at;
  std::string output;
};

int run_verify(const VerifyArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
