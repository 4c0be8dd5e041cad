#include "measure/measure.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>

#include "base/strings.h"
#include "format/bodies.h"
#include "identify/conversation.h"

namespace pqsig {
namespace {

class Stopwatch {
 public:
  template <class Operation>
  void time(const Operation& operation) {
    const auto start = std::chrono::steady_clock::now();
    operation();
    samples_.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    seconds_ += samples_.back();
  }

  double seconds() const { return seconds_; }
  size_t runs() const { return samples_.size(); }

  double median_us() {
    const auto middle = samples_.begin() + static_cast<ptrdiff_t>(samples_.size() / 2);
    std::nth_element(samples_.begin(), middle, samples_.end());
    return 1e6 * *middle;
  }

 private:
  std::vector<double> samples_;
  double seconds_ = 0;
};

template <class Operation>
double median_us(double seconds, const Operation& operation) {
  Stopwatch stopwatch;
  do {
    stopwatch.time(operation);
  } while (stopwatch.seconds() < seconds);
  return stopwatch.median_us();
}

// In batches, so that the two keys do not keep pushing each other out of the cache.
void time_signatures(const SecretKey& key, double seconds, Measurement& result) {
  constexpr size_t kBatch = 32;
  const Verifier& verifier = key.public_key().verifier();
  Bytes buffer(result.message_bytes);
  const auto message = [&](uint64_t number) -> ByteView {
    if (!buffer.empty()) std::memcpy(buffer.data(), &number, std::min(buffer.size(), sizeof number));
    return buffer;
  };
  Stopwatch signing;
  Stopwatch verifying;
  double total_bytes = 0;
  do {
    std::vector<Bytes> signatures;
    signatures.reserve(kBatch);
    do {
      signing.time([&] { signatures.push_back(key.signer().sign(message(signing.runs()))); });
    } while (signatures.size() < kBatch && signing.seconds() < 0.65 * seconds);
    for (const Bytes& signature : signatures) {
      verifying.time(
          [&] { require_own_signature_valid(verifier.verify(message(verifying.runs()), signature)); });
      total_bytes += static_cast<double>(signature.size());
    }
  } while (signing.seconds() + verifying.seconds() < seconds);
  result.runs = signing.runs();
  result.signature_bytes = total_bytes / static_cast<double>(result.runs);
  result.sign_us = signing.median_us();
  result.verify_us = verifying.median_us();
}

}  // namespace

BenchPlan plan_bench(const std::vector<std::string>& patterns, size_t message_bytes, const Paper* paper) {
  std::vector<const Scheme*> chosen = patterns.empty() ? all_schemes() : std::vector<const Scheme*>{};
  const auto is_chosen = [&](const Scheme* scheme) {
    return std::find(chosen.begin(), chosen.end(), scheme) != chosen.end();
  };
  for (const std::string& pattern : patterns) {
    // Making a key throws with the reason and the way out.
    if (const Scheme* exact = find_scheme(pattern); exact != nullptr && !exact->available())
      exact->generate();
    const std::vector<const Scheme*> matches = schemes_matching(pattern);
    if (paper != nullptr && std::none_of(matches.begin(), matches.end(), [&](const Scheme* scheme) {
          return paper->measures(scheme->name);
        })) {
      throw Error(Errc::kUsage, in_quotes(pattern) + " matches none of that paper's schemes", "leave out -a");
    }
    for (const Scheme* scheme : matches) {
      if (!is_chosen(scheme)) chosen.push_back(scheme);
    }
  }

  BenchPlan plan;
  if (paper != nullptr) {
    for (const PublishedRow& row : paper->rows) {
      const Scheme* scheme = &scheme_named(row.scheme);
      if (is_chosen(scheme)) plan.trials.push_back({scheme, row.message_bytes, &row});
    }
    return plan;
  }
  for (const Scheme* scheme : chosen) {
    if (scheme->available()) {
      plan.trials.push_back({scheme, message_bytes});
    } else {
      plan.skipped.push_back(scheme);
    }
  }
  return plan;
}

Measurement measure(const Trial& trial, double seconds) {
  const Scheme& scheme = *trial.scheme;
  Measurement result{trial};
  KeyPair keys;
  result.keygen_us = median_us(0.15 * seconds, [&] { keys = scheme.generate(); });
  result.load_secret_us = median_us(0.05 * seconds, [&] { scheme.load_signer(keys.secret_key); });
  result.load_public_us = median_us(0.05 * seconds, [&] { scheme.load_verifier(keys.public_key); });

  const SecretKey key = SecretKey::generate(scheme);
  result.expanded_secret_bytes = key.signer().expanded_secret_bytes();
  time_signatures(key, 0.7 * seconds, result);
  if (can_identify(key.public_key().verifier())) {
    result.identify_us = median_us(0.05 * seconds, [&] {
      Challenger challenger(key.public_key(), 16);
      Prover prover(key);
      converse(challenger, prover);
    });
  }
  return result;
}

std::string cpu_name() {
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);) {
    const size_t colon = line.find(": ");
    if (starts_with(line, "model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

}  // namespace pqsig
