// The libFuzzer targets. They share one binary, and PQSIG_FUZZ_TARGET picks one: see scripts/fuzz.sh.
#pragma once

#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pqsig/bytes.h"
#include "pqsig/error.h"
#include "pqsig/keys.h"

namespace pqsig::fuzz {

struct Target {
  std::function<void(ByteView)> run;
  std::function<std::vector<Bytes>()> seeds;  // Made on demand, so that none need be committed.
};

using Targets = std::map<std::string, Target>;

void add_c_targets(Targets& targets);
void add_format_targets(Targets& targets);
void add_openssh_targets(Targets& targets);
void add_policy_targets(Targets& targets);
void add_scheme_targets(Targets& targets);

// The same in every run, so that a crash can be repeated.
const SecretKey& fixed_key();

inline void require(bool property) {
  if (!property) std::abort();
}

// Input may be refused, but only with an Error that blames the input.
template <class Action>
bool accepted(const Action& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    require(error.code() != Errc::kInternal && error.code() != Errc::kCrypto);
    return false;
  }
}

}  // namespace pqsig::fuzz
