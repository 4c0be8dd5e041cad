#include <fstream>
#include <iostream>

#include "fuzz/fuzz.h"

namespace {

pqsig::fuzz::Target chosen;

}  // namespace

// Without PQSIG_FUZZ_TARGET, lists the targets. With PQSIG_FUZZ_SEEDS, first writes the seeds there.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  pqsig::fuzz::Targets targets;
  add_c_targets(targets);
  add_format_targets(targets);
  add_policy_targets(targets);
  add_openssh_targets(targets);
  add_scheme_targets(targets);
  const char* name = std::getenv("PQSIG_FUZZ_TARGET");
  if (name == nullptr) {
    for (const auto& target : targets) std::cout << target.first << '\n';
    std::exit(0);
  }
  chosen = targets.at(name);
  if (const char* folder = std::getenv("PQSIG_FUZZ_SEEDS")) {
    size_t count = 0;
    for (const pqsig::Bytes& seed : chosen.seeds()) {
      std::ofstream file(std::string(folder) + "/seed-" + std::to_string(count++), std::ios::binary);
      pqsig::fuzz::require(static_cast<bool>(file << pqsig::as_text(seed)));
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen.run({data, size});
  return 0;
}
