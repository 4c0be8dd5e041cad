// OpenSSL's AES-128, as the reference for our own.
#pragma once

#include <openssl/evp.h>

#include "base/openssl.h"
#include "kernels/block.h"

namespace pqsig::test {

inline kernels::Block openssl_aes(kernels::Block key, kernels::Block block) {
  static const ossl::Handle<EVP_CIPHER, EVP_CIPHER_free> cipher(
      ossl::check(EVP_CIPHER_fetch(nullptr, "AES-128-ECB", nullptr), "find AES"));
  const ossl::Handle<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context(
      ossl::check(EVP_CIPHER_CTX_new(), "start AES"));
  auto* const bytes = reinterpret_cast<uint8_t*>(&block);
  int written = 0;
  ossl::check(
      EVP_EncryptInit_ex2(context.get(), cipher.get(), reinterpret_cast<uint8_t*>(&key), nullptr, nullptr),
      "start AES");
  ossl::check(EVP_EncryptUpdate(context.get(), bytes, &written, bytes, sizeof block), "run AES");
  return block;
}

}  // namespace pqsig::test
