// NAME/keygen, NAME/sign and NAME/verify for every available scheme: one thread, keys loaded, 32-byte
// messages that vary, hashing included.
#include <memory>
#include <stdexcept>

#include "base/endian.h"
#include "harness.h"
#include "pqsig/registry.h"

namespace pqsig::bench {
namespace {

Bytes numbered_message(uint64_t number) {
  Bytes message(32);
  store_le(message.data(), number);
  return message;
}

Operation signing(const Scheme& scheme) {
  const std::shared_ptr<const Signer> signer = scheme.load_signer(scheme.generate().secret_key);
  return [signer, count = uint64_t{0}]() mutable {
    benchmark::DoNotOptimize(signer->sign(numbered_message(count++)));
  };
}

Operation verifying(const Scheme& scheme) {
  const KeyPair keys = scheme.generate();
  const auto signer = scheme.load_signer(keys.secret_key);
  const std::shared_ptr<const Verifier> verifier = scheme.load_verifier(keys.public_key);
  std::vector<std::pair<Bytes, Bytes>> samples;
  constexpr uint64_t kSamples = 32;
  samples.reserve(kSamples);
  for (uint64_t number = 0; number < kSamples; ++number) {
    samples.emplace_back(numbered_message(number), signer->sign(numbered_message(number)));
  }
  return [verifier, samples, count = size_t{0}]() mutable {
    const auto& [message, signature] = samples[count++ % samples.size()];
    if (!verifier->verify(message, signature)) throw std::logic_error("a timed signature did not verify");
  };
}

const bool kRegistered = [] {
  for (const Scheme* scheme : all_schemes()) {
    if (!scheme->available()) continue;
    const std::string name(scheme->name);
    add(name + "/keygen", [scheme] { return [scheme] { benchmark::DoNotOptimize(scheme->generate()); }; });
    add(name + "/sign", [scheme] { return signing(*scheme); });
    add(name + "/verify", [scheme] { return verifying(*scheme); });
  }
  return true;
}();

}  // namespace
}  // namespace pqsig::bench
