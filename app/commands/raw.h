#pragma once

#include "command.h"

namespace pqsig::app {

// Each raw command takes the ones that it needs.
struct RawArguments {
  std::string scheme;
  std::string base;
  bool force = false;
  std::string secret_key;
  std::string public_key;
  std::string signature;
  std::string random;
  std::string message;
};

int run_raw_keygen(const RawArguments& arguments, const CommonArguments& common);
int run_raw_pubkey(const RawArguments& arguments, const CommonArguments& common);
int run_raw_sign(const RawArguments& arguments, const CommonArguments& common);
int run_raw_verify(const RawArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
