#include "math/rfsb.h"

#include <openssl/evp.h>

#include <algorithm>
#include <cstring>

#include "base/endian.h"
#include "base/openssl.h"
#include "math/digest.h"

namespace pqsig {
namespace {

// x^509 = 1, so the three top bits wrap around.
void reduce(Rfsb509::Value& value) {
  value.front() ^= value.back() >> 5;
  value.back() &= 0x1f;
}

// Entry j is AES-128, under the zero key, of the four blocks (i, j, 0, ..., 0).
std::array<Rfsb509::Value, 256> make_table() {
  constexpr const char* kAction = "build the RFSB table";
  constexpr std::array<uint8_t, 16> kKey{};
  const ossl::Handle<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> aes(ossl::check(EVP_CIPHER_CTX_new(), kAction));
  ossl::check(EVP_EncryptInit_ex2(aes.get(), EVP_aes_128_ecb(), kKey.data(), nullptr, nullptr), kAction);
  std::array<Rfsb509::Value, 256> table{};
  for (size_t j = 0; j < table.size(); ++j) {
    Rfsb509::Value blocks{};
    for (size_t i = 0; i < 4; ++i) store_le(&blocks[16 * i], static_cast<uint16_t>(j << 8 | i));
    int written = 0;
    ossl::check(EVP_EncryptUpdate(aes.get(), table[j].data(), &written, blocks.data(), sizeof blocks),
                kAction);
    if (written != sizeof blocks) ossl::fail(kAction);
    reduce(table[j]);
  }
  return table;
}

}  // namespace

const std::array<Rfsb509::Value, 256>& Rfsb509::table() {
  alignas(64) static const std::array<Value, 256> entries = make_table();
  return entries;
}

Rfsb509::Value Rfsb509::compress(const Input& input) {
  const std::array<Value, 256>& entries = table();
  std::array<uint64_t, 8> sum{};
  for (const uint8_t byte : input) {
    // Times x^128. The two words that pass x^512 come back multiplied by x^3.
    sum = {sum[6] << 3, sum[7] << 3 | sum[6] >> 61, sum[0] ^ sum[7] >> 61, sum[1], sum[2], sum[3], sum[4],
           sum[5]};
    for (size_t i = 0; i < sum.size(); ++i) sum[i] ^= load_le<uint64_t>(&entries[byte][8 * i]);
  }
  Value value;
  std::memcpy(value.data(), sum.data(), value.size());
  reduce(value);
  return value;
}

Rfsb509& Rfsb509::update(ByteView data) {
  while (!data.empty()) {
    const size_t filled = length_ % kBlockBytes;
    const size_t count = std::min(data.size(), kBlockBytes - filled);
    std::memcpy(&input_[sizeof(Value) + filled], data.data(), count);
    data = data.subspan(count);
    length_ += count;
    if (length_ % kBlockBytes == 0) std::memcpy(input_.data(), compress(input_).data(), sizeof(Value));
  }
  return *this;
}

// Zeros, and then the length in bytes, complete a block. There is no marker bit.
std::array<uint8_t, 32> Rfsb509::finish() {
  std::array<uint8_t, kBlockBytes + 8> padding{};
  const size_t zeros = (2 * kBlockBytes - 8 - length_ % kBlockBytes) % kBlockBytes;
  store_le(&padding[zeros], length_);
  update({padding.data(), zeros + 8});
  return sha256({input_.data(), sizeof(Value)});
}

}  // namespace pqsig
