#include "schemes/mq/keys.h"

#include <algorithm>

#include "base/random.h"
#include "schemes/key_checks.h"

namespace pqsig::detail::mq {
namespace {

const KeyFormat& format_of(const Parameters& parameters) {
  return parameters.variant == Variant::kUov ? kUovKeys : kRainbowKeys;
}

// Any bytes describe some map, but zeros where UOV's P3 should be put the oil space in plain view, so that
// anyone could sign. A true key has a zero cell with a chance under 2^-200 in the built-in sets, and under
// 2^-32 in any. Cells end where the key ends.
void check_public_key(const Parameters& parameters, ByteView public_key) {
  require_public_key_length(parameters.info, public_key);
  const size_t cell_bytes = parameters.shape.equations();
  for (size_t end = public_key.size(); end >= cell_bytes; end -= cell_bytes) {
    const ByteView cell = public_key.subspan(end - cell_bytes, cell_bytes);
    if (std::all_of(cell.begin(), cell.end(), [](uint8_t byte) { return byte == 0; })) {
      reject_public_key(parameters.info, "it has a run of zeros that ends at byte " + std::to_string(end));
    }
  }
}

}  // namespace

KeyPair generate(const Parameters& parameters) {
  const StackWiper stack_wiper{};
  SecretBytes seed = random_secret(kSeedBytes);
  Bytes public_key = format_of(parameters).public_key(parameters, seed);
  return {std::move(public_key), std::move(seed)};
}

std::unique_ptr<const Signer> load_signer(const Parameters& parameters, ByteView seed) {
  require_secret_key_length(parameters.info, seed);
  const StackWiper stack_wiper{};
  return make_signer(parameters, seed, format_of(parameters).expand_secret(parameters, seed));
}

std::unique_ptr<const Verifier> load_uov_verifier(const Parameters& parameters, ByteView public_key) {
  check_public_key(parameters, public_key);
  return make_verifier(parameters, expand_uov_public(parameters.shape, public_key));
}

std::unique_ptr<const Verifier> load_rainbow_verifier(const Parameters& parameters, ByteView public_key) {
  check_public_key(parameters, public_key);
  return make_verifier(parameters, expand_rainbow_public(parameters.shape, public_key));
}

}  // namespace pqsig::detail::mq
