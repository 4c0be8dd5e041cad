#include "schemes/sdith/keys.h"

#include <openssl/evp.h>

#include "base/ct.h"
#include "base/openssl.h"
#include "base/random.h"

namespace pqsig::detail::sdith {
namespace {

using Positions = std::array<uint32_t, kChunks>;

// One public key for many blocks, which OpenSSL serves well. Its counter mode is big-endian, so ECB it is.
void encrypt_in_place(ByteView key, MutableBytes blocks) {
  static const EVP_CIPHER* const cipher =
      ossl::check(EVP_CIPHER_fetch(nullptr, "AES-128-ECB", nullptr), "find AES");
  const ossl::Handle<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context(
      ossl::check(EVP_CIPHER_CTX_new(), "start AES"));
  ossl::check(EVP_EncryptInit_ex2(context.get(), cipher, key.data(), nullptr, nullptr), "start AES");
  const int size = static_cast<int>(blocks.size());
  int written = 0;
  ossl::check(EVP_EncryptUpdate(context.get(), blocks.data(), &written, blocks.data(), size), "run AES");
  if (written != size) ossl::fail("run AES");
}

// The identity matrix, then columns cut from an AES stream.
AlignedVector<Column> expand_columns(ByteView code_seed) {
  constexpr size_t kRows = 8 * kSyndromeBytes;
  AlignedVector<Column> columns(kChunks * kChunkColumns);
  for (size_t c = 0; c < kRows; ++c) writable_bytes_of(columns[c])[c / 8] = 1U << (c % 8);

  Span<Column> random = Span<Column>(columns).subspan(kRows);
  uint64_t counter = 0;
  for (Column& column : random) {
    for (Block& block : column) block = Block{counter++, 0};
  }
  encrypt_in_place(code_seed, writable_bytes_of(random));
  constexpr uint64_t kKeptOfLastBlock = (uint64_t{1} << (kRows % kBlockBits)) - 1;
  for (Column& column : random) column.back() &= Block{kKeptOfLastBlock, 0};
  return columns;
}

// word % kChunkColumns. A division instruction may take a time that depends on its operands.
uint32_t reduced(uint32_t word) {
  constexpr uint64_t kReciprocal = (uint64_t{1} << 32) / kChunkColumns;
  const uint32_t rest = word - (word * kReciprocal >> 32) * kChunkColumns;  // Under twice the modulus.
  return rest - (kChunkColumns & ~ct::mask_if_less(rest, kChunkColumns));
}

// The tree's kernel makes the stream, because OpenSSL's AES looks up tables on some processors.
void draw_positions(Block secret_seed, Positions& positions) {
  constexpr uint32_t kUnbiasedWords = UINT32_MAX / kChunkColumns * kChunkColumns;
  Wiped<std::array<Block, 8>> keys{};
  keys.fill(secret_seed);
  Wiped<std::array<Block, 16>> stream{};
  for (size_t drawn = 0, counter = 0; drawn < kChunks; counter += stream.size()) {
    kernels::seed_tree().expand_nodes(keys.data(), keys.size(), Block{counter, 0}, stream.data());
    for (size_t at = 0; at < sizeof stream && drawn < kChunks; at += sizeof(uint32_t)) {
      const auto word = load_le<uint32_t>(&bytes_of(stream)[at]);
      if (ct::declassified(ct::mask_if_less(word, kUnbiasedWords), "a skipped word is never used") != 0) {
        positions[drawn++] = reduced(word);
      }
    }
  }
}

// Reads every column, so that no address tells which were picked.
Column sum_of_picks(const AlignedVector<Column>& columns, const Positions& positions) {
  Column sum{};
  for (size_t chunk = 0; chunk < kChunks; ++chunk) {
    for (uint32_t c = 0; c < kChunkColumns; ++c) {
      const auto picked = ct::mask_from_bit<uint64_t>(ct::mask_if_zero(positions[chunk] ^ c));
      for (size_t k = 0; k < sum.size(); ++k) sum[k] ^= columns[chunk * kChunkColumns + c][k] & picked;
    }
  }
  return sum;
}

void write_witness(const Positions& positions, Witness& witness) {
  for (size_t bit = 0; bit < kWitnessBits; ++bit) {
    const size_t place = bit % kPickBits / kDigitBits;
    const uint32_t value = bit % kPickBits % kDigitBits + 1;
    const uint32_t digit = positions[bit / kPickBits] >> (2 * place) & (kRadix - 1);
    witness[bit / 8] |= ct::mask_if_zero(digit ^ value) & 1U << (bit % 8);
  }
}

}  // namespace

PublicKey expand_public_key(ByteView encoded) {
  PublicKey key{copy_of(encoded), expand_columns(encoded.first(kBlockBytes)), {}};
  std::copy_n(encoded.last(kSyndromeBytes).begin(), kSyndromeBytes, writable_bytes_of(key.syndrome).begin());
  return key;
}

SecretKey expand_secret_key(ByteView seed) {
  const StackWiper wiper;
  Bytes encoded = copy_of(seed.first(kBlockBytes));
  ct::declassify(encoded, "the code's seed is part of the public key");
  AlignedVector<Column> columns = expand_columns(encoded);

  Wiped<Positions> positions{};
  draw_positions(block_at(seed, 1), positions);
  const Column syndrome = ct::declassified(sum_of_picks(columns, positions), "it is part of the public key");
  append(encoded, bytes_of(syndrome).first(kSyndromeBytes));

  SecretKey key{{std::move(encoded), std::move(columns), syndrome}, copy_of<SecretBytes>(seed), {}};
  write_witness(positions, key.witness);
  return key;
}

KeyPair generate() {
  SecretKey key = expand_secret_key(random_secret(kSecretKeyBytes));
  return {std::move(key.public_key.encoded), std::move(key.seed)};
}

}  // namespace pqsig::detail::sdith
