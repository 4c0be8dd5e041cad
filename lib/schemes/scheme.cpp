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
