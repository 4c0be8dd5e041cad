// Real keys and signatures are too long to mutate whole, so an input is a short list of edits to one:
// a byte for the scheme, a byte for the part, then edits of three offset bytes and a value.
#include <algorithm>
#include <memory>

#include "base/buffer.h"
#include "fuzz/fuzz.h"
#include "kernels/backend.h"
#include "pqsig/pqsig.h"

namespace pqsig::fuzz {
namespace {

constexpr size_t kEditBytes = 4;

// An edit XORs its value into a byte. The value 0 instead cuts or pads the bytes to that offset.
Bytes edited(ByteView original, ByteView edits) {
  Bytes bytes = copy_of(original);
  for (; edits.size() >= kEditBytes; edits = edits.subspan(kEditBytes)) {
    const size_t offset = edits[0] | edits[1] << 8 | edits[2] << 16;
    if (edits[3] == 0) {
      bytes.resize(offset % (original.size() + 8));
    } else if (!bytes.empty()) {
      bytes[offset % bytes.size()] ^= edits[3];
    }
  }
  return bytes;
}

struct Sample {
  explicit Sample(const std::string& name) : scheme(scheme_named(name)), keys(scheme.generate()) {}

  const Scheme& scheme;
  KeyPair keys;
  ByteView message = as_bytes("message");
  Bytes signature = scheme.load_signer(keys.secret_key)->sign(message);
  std::unique_ptr<const Verifier> verifier = scheme.load_verifier(keys.public_key);
};

void fuzz_scheme(const std::vector<std::string>& names, ByteView input) {
  if (input.size() < 2) return;
  static std::map<std::string, Sample> samples;
  const std::string& name = names[input[0] % names.size()];
  const Sample& sample = samples.try_emplace(name, name).first->second;
  const ByteView edits = input.subspan(2);
  const std::vector<kernels::Backend> backends = kernels::supported_backends();
  kernels::force_backend(input[1] % 32 < 4 ? backends.front() : backends.back());
  switch (input[1] % 4) {
    case 0: {
      const Bytes signature = edited(sample.signature, edits);
      const bool valid = sample.verifier->verify(sample.message, signature);
      // Only the broken schemes may have a second signature within a few edits.
      require(signature == sample.signature ? valid : !valid || sample.scheme.status == Status::kBroken);
      break;
    }
    case 1: {
      Bytes signature = copy_of(edits);
      if (input[1] >= 128) signature.resize(sample.signature.size());
      require(!sample.verifier->verify(sample.message, signature));
      break;
    }
    case 2:
      accepted([&] {
        const auto verifier = sample.scheme.load_verifier(edited(sample.keys.public_key, edits));
        static_cast<void>(verifier->verify(sample.message, sample.signature));
      });
      break;
    default:
      accepted([&] {
        const auto signer = sample.scheme.load_signer(edited(sample.keys.secret_key, edits));
        const Bytes signature = signer->sign(sample.message);
        require(sample.scheme.load_verifier(signer->public_key())->verify(sample.message, signature));
      });
  }
}

std::vector<Bytes> edit_seeds(size_t schemes) {
  std::vector<Bytes> seeds;
  for (uint8_t scheme = 0; scheme < static_cast<uint8_t>(schemes); ++scheme) {
    for (uint8_t part = 4; part < 8; ++part) seeds.push_back({scheme, part, 40, 0, 0, 1});
  }
  return seeds;
}

// One message of a run is edited on its way. The challenger may accept only a run that was left whole.
void fuzz_identification(ByteView input) {
  if (input.size() < 2) return;
  static const std::vector<SecretKey> keys{
      SecretKey::generate(scheme_named("stern-n620")), SecretKey::generate(scheme_named("jkpt-n620")),
      SecretKey::generate(scheme_named("veron-n768")), SecretKey::generate(scheme_named("cve-n144")),
      SecretKey::generate(scheme_named("stern-n1024+ed25519"))};
  const SecretKey& key = keys[input[0] % keys.size()];
  Challenger challenger(key.public_key(), 16);
  Prover prover(key);
  size_t count = 0;
  bool whole = true;
  const auto in_transit = [&](ByteView message) {
    if (count++ != input[1] % 7U) return copy_of(message);
    Bytes changed = edited(message, input.subspan(2));
    whole = same_bytes(changed, message);
    return changed;
  };
  const bool passed = accepted([&] {
    Bytes challenge = challenger.step({});
    while (!challenger.finished()) {
      const Bytes answer = prover.step(in_transit(challenge));
      const size_t size = std::min(answer.size(), challenger.expected_bytes());
      challenge = challenger.step(in_transit(ByteView(answer).first(size)));
      if (size < answer.size()) challenger.step(in_transit(ByteView(answer).subspan(size)));
    }
  });
  require(passed == whole && passed == challenger.finished());
}

}  // namespace

void add_scheme_targets(Targets& targets) {
  const std::map<std::string, std::vector<std::string>> families{
      {"zero-knowledge",
       {"stern-n620", "jkpt-n620", "veron-n768", "cve-n144", "cve-n230", "stern-n768-qc", "cve-n144-qd-rfsb",
        "stern-1+ed25519"}},
      {"sdith", {"sdith3-fast", "sdith3-short", "sdith3-fast+ed25519"}},
      {"multivariate",
       {"uov-80", "uov-ip", "rainbow-80", "circulant-rainbow-80", "mb-rainbow-80", "nt-rainbow-80"}},
      {"pqsigrm", {"pqsigrm-612"}},
      {"emle", {"emle-1", "emle-3", "emle-5"}},
  };
  for (const auto& [family, members] : families) {
    targets[family] = {[names = members](ByteView input) { fuzz_scheme(names, input); },
                       [size = members.size()] { return edit_seeds(size); }};
  }
  targets["identification"] = {fuzz_identification, [] { return edit_seeds(5); }};
}

}  // namespace pqsig::fuzz
