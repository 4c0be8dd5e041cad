// Standardised schemes, run by OpenSSL. All but Ed25519 need libcrypto 3.5 at run time.
#pragma once

#include "pqsig/scheme.h"

namespace pqsig {
namespace detail::openssl {

bool available(const SchemeInfo& info);
KeyPair generate(const SchemeInfo& info);
std::unique_ptr<const Signer> load_signer(const SchemeInfo& info, ByteView seed);
std::unique_ptr<const Verifier> load_verifier(const SchemeInfo& info, ByteView public_key);

// OpenSSL knows each algorithm by our name for it, in any letter case.
template <class Set>
struct Policy {
  static bool available() { return openssl::available(Set::kInfo); }
  static KeyPair generate() { return openssl::generate(Set::kInfo); }
  static std::unique_ptr<const Signer> load_signer(ByteView secret_key) {
    return openssl::load_signer(Set::kInfo, secret_key);
  }
  static std::unique_ptr<const Verifier> load_verifier(ByteView public_key) {
    return openssl::load_verifier(Set::kInfo, public_key);
  }
};

constexpr SchemeInfo ml_dsa(std::string_view name, double bits, size_t key_bytes, size_t signature_bytes) {
  return {name,      "ml-dsa", Status::kStandard, true, bits,
          key_bytes, 32,       signature_bytes,   32,   "FIPS 204; bits are the floor of its NIST category"};
}

constexpr SchemeInfo slh_dsa_128(std::string_view name, size_t signature_bytes) {
  return {name, "slh-dsa", Status::kStandard, true, 128,
          32,   48,        signature_bytes,   16,   "FIPS 205; bits are the floor of its NIST category"};
}

}  // namespace detail::openssl

struct Ed25519 : detail::openssl::Policy<Ed25519> {
  static constexpr SchemeInfo kInfo{"ed25519",
                                    "eddsa",
                                    Status::kStandard,
                                    false,
                                    128,
                                    32,
                                    32,
                                    64,
                                    0,
                                    "RFC 8032; a quantum computer would break it"};
};
struct MlDsa44 : detail::openssl::Policy<MlDsa44> {
  static constexpr SchemeInfo kInfo = detail::openssl::ml_dsa("ml-dsa-44", 128, 1312, 2420);
};
struct MlDsa65 : detail::openssl::Policy<MlDsa65> {
  static constexpr SchemeInfo kInfo = detail::openssl::ml_dsa("ml-dsa-65", 192, 1952, 3309);
};
struct MlDsa87 : detail::openssl::Policy<MlDsa87> {
  static constexpr SchemeInfo kInfo = detail::openssl::ml_dsa("ml-dsa-87", 256, 2592, 4627);
};
struct SlhDsaSha2_128s : detail::openssl::Policy<SlhDsaSha2_128s> {
  static constexpr SchemeInfo kInfo = detail::openssl::slh_dsa_128("slh-dsa-sha2-128s", 7856);
};
struct SlhDsaSha2_128f : detail::openssl::Policy<SlhDsaSha2_128f> {
  static constexpr SchemeInfo kInfo = detail::openssl::slh_dsa_128("slh-dsa-sha2-128f", 17088);
};

}  // namespace pqsig
