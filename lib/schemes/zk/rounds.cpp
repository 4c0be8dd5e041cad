#include "schemes/zk/rounds.h"

#include <algorithm>

#include "base/endian.h"

namespace pqsig::detail::zk {

Rounds::Rounds(const PublicKey& key, ByteView salt, size_t first, size_t count)
    : key_(key), all_(first_rows(count)), labels_(count, salt.size() + sizeof(uint16_t)) {
  copy_to_each(all_, labels_, salt);
  for (const size_t i : all_) store_le(&labels_[i][salt.size()], static_cast<uint16_t>(first + i));
}

Selection Rounds::where(ByteView challenges, std::initializer_list<uint8_t> wanted) const {
  Selection rows;
  rows.reserve(all_.size());
  for (const size_t i : all_) {
    if (std::find(wanted.begin(), wanted.end(), challenges[i]) != wanted.end()) rows.push_back(i);
  }
  return rows;
}

std::vector<Query> Rounds::queries(const Selection& rows, Rows keys, Rows data, Rows out) const {
  std::vector<Query> list;
  list.reserve(rows.size());
  for (const size_t i : rows) list.push_back({{labels_[i], keys[i], data[i]}, out[i]});
  return list;
}

void Rounds::expand(uint8_t tag, const Selection& rows, Rows keys, Rows out) const {
  Oracle(set()).read_each(tag, queries(rows, keys, {}, out));
}

void Rounds::expand_nonzero(uint8_t tag, const Selection& rows, Rows keys, Rows out) const {
  Oracle(set()).read_each_without(0, tag, queries(rows, keys, {}, out));
}

void Rounds::commit(unsigned number, const Selection& rows, Rows keys, Rows data, Rows commitments) const {
  Oracle(set()).read_each(kTagCommitment + number,
                          queries(rows, key(keys, number), data, commitment(commitments, number)));
}

void Rounds::permute(const Selection& rows, Rows keys, const Permuted& vectors) const {
  zk::permute(set(), {kTagPermutation, labels_, keys}, rows, vectors);
}

}  // namespace pqsig::detail::zk
