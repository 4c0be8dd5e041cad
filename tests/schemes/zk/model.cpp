#include "schemes/zk/model.h"

#include <algorithm>
#include <map>

#include "base/endian.h"
#include "math/shake.h"

namespace pqsig::test::zk {
namespace {

bool is_cve(const Params& set) { return set.protocol == ZkProtocol::kCve; }

uint8_t times(unsigned left, unsigned right) {
  unsigned product = 0;
  for (; right != 0; right >>= 1, left = left << 1 ^ (left >> 7) * 0x11b) product ^= (right & 1) * left;
  return product;
}

uint8_t inverse(uint8_t value) {
  static const Bytes inverses = [] {
    Bytes table(256);
    for (unsigned x = 1; x < 256; ++x) {
      while (times(x, table[x]) != 1) ++table[x];
    }
    return table;
  }();
  return inverses[value];
}

Vector plus(Vector sum, const Vector& term, uint8_t scalar = 1) {
  for (size_t i = 0; i < term.size(); ++i) sum[i] ^= scalar == 1 ? term[i] : times(term[i], scalar);
  return sum;
}

Bytes to_bits(const Vector& vector) {
  Bytes bits((vector.size() + 7) / 8);
  for (size_t i = 0; i < vector.size(); ++i) bits[i / 8] |= (vector[i] != 0 ? 1 : 0) << (i % 8);
  return bits;
}

Bytes encode(const Params& set, const Vector& vector) { return is_cve(set) ? vector : to_bits(vector); }

Vector decode(const Params& set, ByteView bytes, size_t size) {
  Vector vector(size);
  for (size_t i = 0; i < size; ++i) vector[i] = is_cve(set) ? bytes[i] : bytes[i / 8] >> (i % 8) & 1;
  return vector;
}

Bytes without(uint8_t skipped, Bytes bytes, size_t count) {
  bytes.erase(std::remove(bytes.begin(), bytes.end(), skipped), bytes.end());
  return copy_of(ByteView(bytes).first(count));
}

// The ones of a vector that is too heavy run on for as long as the field has room.
Bytes pack(const Params& set, const Vector& t) {
  Vector bits(8 * set.sparse_bytes());
  for (size_t position = 0, j = 0; position < set.n; ++position) {
    if (t[position] == 0) continue;
    for (size_t bit = 0; bit < 3 && j < set.w; ++bit) bits[3 * j + bit] = position >> bit & 1;
    const size_t mark = 3 * set.w + position / 8 + j++;
    if (mark < bits.size()) bits[mark] = 1;
  }
  return to_bits(bits);
}

class Permutation {
 public:
  Permutation(const Params& set, ByteView label, ByteView key) {
    std::map<uint32_t, size_t> sorted;
    for (uint8_t attempt = 0; sorted.size() < set.n; ++attempt) {
      const Bytes words = stream(set, 7, {label, key, {&attempt, 1}}, 4 * set.n);
      sorted.clear();
      for (size_t i = 0; i < set.n; ++i) sorted[load_le<uint32_t>(&words[4 * i]) >> 1] = i;
    }
    for (const auto& entry : sorted) positions_.push_back(entry.second);
  }

  Vector apply(const Vector& x) const {
    Vector out(x.size());
    for (size_t i = 0; i < x.size(); ++i) out[i] = x[positions_[i]];
    return out;
  }

  Vector undo(const Vector& x) const {
    Vector out(x.size());
    for (size_t i = 0; i < x.size(); ++i) out[positions_[i]] = x[i];
    return out;
  }

 private:
  std::vector<size_t> positions_;
};

}  // namespace

Params toy_set(ZkProtocol protocol, size_t rounds) {
  return {{45, 22, 6, rounds, 10}, "toy", protocol, {0, ""}};
}

Bytes join(std::initializer_list<ByteView> parts) {
  Bytes joined;
  for (const ByteView part : parts) append(joined, part);
  return joined;
}

Bytes stream(const Params& set, unsigned tag, std::initializer_list<ByteView> arguments, size_t size) {
  Bytes out(size);
  (set.seed_bytes > 16 ? shake256() : shake128()).absorb_byte(tag).absorb(join(arguments)).squeeze(out);
  return out;
}

Instance::Instance(const Params& of, size_t weight, SeededRandom& random)
    : set(of), code_seed(random.bytes(set.digest_bytes())) {
  const size_t height = set.vector_bytes(set.r());
  const Bytes matrix = stream(set, 2, {code_seed}, set.k * height);
  for (size_t j = 0; j < set.k; ++j)
    columns.push_back(decode(set, ByteView(matrix).subspan(j * height), set.r()));
  secret = light_guess(weight, random);
  y = image(secret);
}

Vector Instance::syndrome(const Vector& x) const {
  Vector sum = copy_of(ByteView(x).first(set.r()));
  for (size_t j = 0; j < set.k; ++j) {
    if (x[set.r() + j] != 0) sum = plus(std::move(sum), columns[j], x[set.r() + j]);
  }
  return sum;
}

Vector Instance::codeword(const Vector& a) const { return join({a, syndrome(join({Vector(set.r()), a}))}); }

Vector Instance::image(const Witness& witness) const {
  return set.has_message() ? plus(codeword(witness.m), witness.s) : syndrome(witness.s);
}

Bytes Instance::public_key() const { return join({code_seed, encode(set, y)}); }

Witness Instance::light_guess(size_t weight, SeededRandom& random) const {
  Witness guess{Vector(set.n), decode(set, random.bytes(set.k), set.k)};
  for (size_t placed = 0; placed < weight;) {
    uint8_t& entry = guess.s[random.below(set.n)];
    if (entry == 0) ++placed;
    entry = is_cve(set) ? 1 + random.below(255) : 1;
  }
  return guess;
}

Witness Instance::dense_solution() const { return {plus(Vector(set.n), y), Vector(set.k)}; }

ModelProver::ModelProver(const Instance& instance, Strategy strategy, ByteView message, size_t rounds,
                         unsigned tag_offset, SeededRandom& random)
    : instance_(instance),
      set_(instance.set),
      strategy_(std::move(strategy)),
      tag_offset_(tag_offset),
      salt_(random.bytes(set_.digest_bytes())),
      rounds_(rounds) {
  const Bytes name = join({Bytes{static_cast<uint8_t>(set_.name.size())}, as_bytes(set_.name)});
  message_digest_ = stream(set_, 5 + tag_offset, {name, instance.public_key(), message}, set_.digest_bytes());
  for (size_t i = 0; i < rounds; ++i) draw(i, random);
  hash_commitments();
}

void ModelProver::redraw(size_t round, SeededRandom& random) {
  draw(round, random);
  hash_commitments();
}

void ModelProver::draw(size_t index, SeededRandom& random) {
  Round& round = rounds_[index];
  for (Bytes& key : round.keys) key = random.bytes(set_.seed_bytes);
  const Bytes label = join({salt_, Bytes{static_cast<uint8_t>(index), static_cast<uint8_t>(index >> 8)}});
  is_cve(set_) ? commit_cve(round, label) : commit_three_pass(round, label);
}

void ModelProver::hash_commitments() {
  Bytes commitments;
  for (const Round& round : rounds_) {
    for (const Bytes& commitment : round.commitments) append(commitments, commitment);
  }
  digest_ = stream(set_, 10 + tag_offset_, {message_digest_, salt_, commitments}, set_.digest_bytes());
}

void ModelProver::commit_three_pass(Round& round, ByteView label) const {
  const Permutation p(set_, label, round.keys[0]);
  const Witness& witness = strategy_.witness;
  std::array<Vector, 3> data;
  if (set_.protocol == ZkProtocol::kVeron) {
    round.a = decode(set_, stream(set_, 8, {label, round.keys[3]}, set_.k), set_.k);
    round.t = p.apply(witness.s);
    round.v = p.apply(instance_.codeword(round.a));
    if (strategy_.fit_to_challenge_1) {
      round.v = plus(p.apply(plus(instance_.codeword(plus(round.a, witness.m)), instance_.y)), round.t);
    }
    data[1] = round.v;
  } else {
    const Bytes masks = stream(set_, 8, {label, round.keys[1]}, set_.n);
    round.v = decode(set_, masks, set_.n);
    round.a = decode(set_, ByteView(masks).subspan(set_.vector_bytes(set_.n)), set_.k);
    round.t = p.undo(witness.s);
    data[0] = instance_.image({p.apply(round.v), round.a});
    if (strategy_.fit_to_challenge_1) data[0] = plus(plus(data[0], instance_.image(witness)), instance_.y);
  }
  data[2] = round.z = plus(round.v, round.t);
  for (unsigned j = 0; j < 3; ++j) {
    round.commitments[j] =
        stream(set_, 16 + j, {label, round.keys[j], to_bits(data[j])}, set_.digest_bytes());
  }
}

void ModelProver::commit_cve(Round& round, ByteView label) const {
  const Permutation p(set_, label, round.keys[0]);
  const Vector gamma = without(0, stream(set_, 9, {label, round.keys[0]}, 2 * set_.n), set_.n);
  round.v = stream(set_, 8, {label, round.keys[1]}, set_.n);
  round.t = p.undo(strategy_.witness.s);
  Vector scaled(set_.n);
  for (size_t i = 0; i < set_.n; ++i) {
    scaled[i] = times(gamma[i], round.v[i]);
    round.t[i] = times(round.t[i], inverse(gamma[i]));
  }
  const Vector syndrome = instance_.syndrome(p.apply(scaled));
  round.commitments[0] = stream(set_, 16, {label, round.keys[0], syndrome}, set_.digest_bytes());
  round.commitments[1] = stream(set_, 17, {label, round.keys[1], round.t}, set_.digest_bytes());
}

Bytes ModelProver::answer_three_pass(const Round& round, unsigned closed) const {
  Bytes answer = round.commitments[closed];
  for (unsigned j = 0; j < 3; ++j) {
    if (j != closed) append(answer, round.keys[j]);
  }
  const bool veron = set_.protocol == ZkProtocol::kVeron;
  if (closed == 0 && veron) append(answer, to_bits(round.v));
  if (closed == 0) append(answer, pack(set_, round.t));
  if (closed == 1 && !veron) append(answer, to_bits(round.z));
  if (closed == 1 && set_.has_message()) append(answer, to_bits(plus(round.a, strategy_.witness.m)));
  if (closed == 2 && veron) append(answer, round.keys[3]);
  return answer;
}

Bytes ModelProver::answer_cve(const Round& round, unsigned opened) const {
  if (opened == 0) return join({round.commitments[1], round.keys[0], round.z});
  Bytes values = round.t;
  values.erase(std::remove(values.begin(), values.end(), 0), values.end());
  values.resize(set_.w);
  return join({round.commitments[0], round.keys[1], to_bits(round.t), values});
}

Bytes ModelProver::next_move(ByteView nonce) {
  const size_t count = rounds_.size();
  const auto challenge_stream = [&](unsigned tag) {
    return stream(set_, tag + tag_offset_, {digest_, nonce}, count + 40);
  };
  if (is_cve(set_) && challenges_.empty()) {
    challenges_ = without(0, challenge_stream(12), count);
    Bytes betas;
    for (size_t i = 0; i < count; ++i)
      append(betas, rounds_[i].z = plus(rounds_[i].v, rounds_[i].t, challenges_[i]));
    return digest_ = stream(set_, 13 + tag_offset_, {digest_, betas}, set_.digest_bytes());
  }
  const Bytes drawn = is_cve(set_) ? challenge_stream(14) : without(255, challenge_stream(11), count);
  challenges_.resize(count);
  Bytes answers;
  for (size_t i = 0; i < count; ++i) {
    challenges_[i] = is_cve(set_) ? drawn[i / 8] >> (i % 8) & 1 : drawn[i] % 3;
    append(answers, is_cve(set_) ? answer_cve(rounds_[i], challenges_[i])
                                 : answer_three_pass(rounds_[i], challenges_[i]));
  }
  return answers;
}

Bytes ModelProver::signature() {
  Bytes signature = first_move();
  if (is_cve(set_)) append(signature, next_move({}));
  append(signature, next_move({}));
  return signature;
}

}  // namespace pqsig::test::zk
