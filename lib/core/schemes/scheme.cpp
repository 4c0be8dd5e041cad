#include "pqsig/scheme.h"

#include "base/random.h"
#include "pqsig/error.h"

namespace pqsig {

std::string_view to_string(Status status) {
  switch (status) {
    case Status::kStandard:
      return "standard";
    case Status::kResearch:
      return "research";
    case Status::kWeak:
      return "weak";
    case Status::kBroken:
      break;
  }
  return "broken";
}

std::string describe_status(const SchemeInfo& scheme) {
  const std::string note = " (" + std::string(scheme.note) + ")";
  if (scheme.status == Status::kBroken) return "broken: there is a published attack" + note;
  if (scheme.status == Status::kWeak) {
    if (scheme.security_bits == 0) return "weak: it claims no level of security" + note;
    return "weak: it has under 112 bits of security" + note;
  }
  std::string words = "research: no known practical attack, but not standardised or audited";
  if (scheme.status == Status::kStandard) {
    words = scheme.hybrid
                ? "standard: both halves are standards, run by OpenSSL, but their combination is not"
                : "standard: standardised, and run by OpenSSL";
  }
  if (scheme.hybrid) words += "; a forger must also break Ed25519";
  if (!scheme.post_quantum) words += "; not post-quantum";
  return words;
}

void require_permitted(const SchemeInfo& scheme, bool allow_insecure) {
  if (allow_insecure || !is_insecure(scheme.status)) return;
  throw Error(Errc::kInsecureScheme, std::string(scheme.name) + " is " + describe_status(scheme),
              "use the default scheme, or pass --allow-insecure to study this one");
}

Bytes Signer::sign_with_random(ByteView message, ByteView random, unsigned threads) const {
  if (random.size() != info_.random_bytes) {
    throw Error(Errc::kUsage, std::string(info_.name) + " takes " + std::to_string(info_.random_bytes) +
                                  " random bytes, not " + std::to_string(random.size()));
  }
  return compute(message, random, threads);
}

Bytes Signer::compute_fresh(ByteView message, unsigned threads) const {
  return compute(message, random_secret(info_.random_bytes), threads);
}

}  // namespace pqsig
