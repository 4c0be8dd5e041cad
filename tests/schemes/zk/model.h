// A slow prover that follows docs/schemes/zero-knowledge.md line by line, and shares only SHAKE with the
// library. It proves whatever it is given, so tests can make it cheat. It knows random matrices and SHAKE
// only.
#pragma once

#include <array>

#include "pqsig/schemes/zk.h"
#include "support/support.h"

namespace pqsig::test::zk {

using detail::zk::Params;
using Vector = Bytes;  // One element a byte, in either field.

inline constexpr std::array kProtocols{ZkProtocol::kStern, ZkProtocol::kJkpt, ZkProtocol::kVeron,
                                       ZkProtocol::kCve};

// A toy set in which no binary vector fills its last byte.
Params toy_set(ZkProtocol protocol, size_t rounds);

Bytes join(std::initializer_list<ByteView> parts);
Bytes stream(const Params& set, unsigned tag, std::initializer_list<ByteView> arguments, size_t size);

struct Witness {
  Vector s;
  Vector m;
};

// A random code, and the public key of a random secret of the given weight.
class Instance {
 public:
  Instance(const Params& of, size_t weight, SeededRandom& random);

  Vector syndrome(const Vector& x) const;
  Vector codeword(const Vector& a) const;
  Vector image(const Witness& witness) const;
  Bytes public_key() const;

  // What anyone can find: a vector of the given weight that does not fit y, and a dense one that does.
  Witness light_guess(size_t weight, SeededRandom& random) const;
  Witness dense_solution() const;

  Params set;
  Bytes code_seed;
  std::vector<Vector> columns;
  Witness secret;
  Vector y;
};

struct Strategy {
  Witness witness;
  // Three passes only: commits to what challenge 1 will check, at the price of challenge 2.
  bool fit_to_challenge_1 = false;
};

class ModelProver {
 public:
  // `tag_offset` is 0 for a signature and 32 for identification.
  ModelProver(const Instance& instance, Strategy strategy, ByteView message, size_t rounds,
              unsigned tag_offset, SeededRandom& random);

  // Before the first move: commits to one round afresh, as a forger would who dislikes its challenge.
  void redraw(size_t round, SeededRandom& random);

  Bytes first_move() const { return join({salt_, digest_}); }
  Bytes next_move(ByteView nonce);
  Bytes signature();
  // The last challenge of each round.
  const Bytes& challenges() const { return challenges_; }

 private:
  struct Round {
    std::array<Bytes, 4> keys;
    std::array<Bytes, 3> commitments;
    Vector v, t, z, a;  // For CVE, z is beta.
  };

  void draw(size_t index, SeededRandom& random);
  void hash_commitments();
  void commit_three_pass(Round& round, ByteView label) const;
  void commit_cve(Round& round, ByteView label) const;
  Bytes answer_three_pass(const Round& round, unsigned closed) const;
  Bytes answer_cve(const Round& round, unsigned opened) const;

  const Instance& instance_;
  const Params& set_;
  Strategy strategy_;
  unsigned tag_offset_;
  Bytes salt_;
  Bytes message_digest_;
  Bytes digest_;
  Bytes challenges_;
  std::vector<Round> rounds_;
};

}  // namespace pqsig::test::zk
