// The hash policy: X(tag, arguments...) of docs/schemes/zero-knowledge.md, read as a stream.
#pragma once

#include <array>
#include <initializer_list>

#include "pqsig/schemes/zk_policy.h"

namespace pqsig::detail::zk {

enum Tag : uint8_t {
  kTagKeySeeds = 1,
  kTagMatrix = 2,
  kTagSecretSupport = 3,
  kTagSecretValues = 4,
  kTagMessage = 5,
  kTagRoundKeys = 6,
  kTagPermutation = 7,
  kTagMask = 8,
  kTagScaling = 9,
  kTagFirstDigest = 10,
  kTagTrits = 11,
  kTagScalars = 12,
  kTagSecondDigest = 13,
  kTagBits = 14,
  kTagCommitment = 16,  // Plus the commitment's number.
  kTagNonce = 32,       // Plus the nonce's number.
};

// The arguments are joined.
struct Query {
  std::array<ByteView, 3> arguments;
  MutableBytes out;
};

class Oracle {
 public:
  explicit Oracle(const Params& set);

  void read(uint8_t tag, std::initializer_list<ByteView> arguments, MutableBytes out) const;
  // Faster than one at a time. The queries must agree in the length of their input, and of their output.
  void read_each(uint8_t tag, Span<const Query> queries) const;
  // The same with every byte equal to `skipped` left out. The timing shows where those were, and no more.
  void read_each_without(uint8_t skipped, uint8_t tag, Span<const Query> queries) const;
  void read_without(uint8_t skipped, uint8_t tag, const Query& query) const {
    read_each_without(skipped, tag, {&query, 1});
  }

 private:
  ReadHash* other_hash_;
  size_t shake_rate_;
};

}  // namespace pqsig::detail::zk
