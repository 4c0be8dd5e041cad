// Bare signature schemes: bytes in, bytes out, with no file format around them.
//
// A scheme is a policy type, such as Stern1, with these static members:
//   constexpr SchemeInfo kInfo;
//   bool available();
//   KeyPair generate();
//   std::unique_ptr<const Signer> load_signer(ByteView secret_key);
//   std::unique_ptr<const Verifier> load_verifier(ByteView public_key);
// Loading throws Errc::kMalformedKey for a bad key. `Scheme` offers the same members at run time.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "pqsig/bytes.h"
#include "pqsig/hashing.h"

namespace pqsig {

enum class Status {
  kStandard,  // Standardised, or a hybrid of two that are, and run by OpenSSL.
  kResearch,  // No known practical attack and 112 bits or more, but not standardised.
  kWeak,      // Under 112 bits, or no level is claimed.
  kBroken,    // A published attack.
};

std::string_view to_string(Status status);
constexpr bool is_insecure(Status status) { return status == Status::kWeak || status == Status::kBroken; }

// One of the numbers that define a parameter set, such as a code's length.
struct Dimension {
  const char* name;
  size_t value;
};

struct SchemeInfo {
  std::string_view name;
  std::string_view family;
  Status status;
  bool post_quantum;
  double security_bits;  // log2 of the cheapest known classical attack; 0 when broken or not claimed.
  size_t public_key_bytes;
  size_t secret_key_bytes;
  size_t max_signature_bytes;
  size_t random_bytes;    // Fresh bytes that one signature uses.
  std::string_view note;  // The source of security_bits, or the attack.

  double design_bits = 0;       // The level that a broken set was meant to have.
  bool hybrid = false;          // Its keys and signatures end with those of an Ed25519 half.
  bool takes_pem = false;       // OpenSSL has a key file format for it.
  std::string_view needs = {};  // What it needs at run time, beyond any OpenSSL 3.
  // Whether known or repeated bytes for sign_with_random give the key away.
  bool random_is_secret = false;
  // NIST's post-quantum category from 1 to 5, by the source in `note`; 0 if it meets none. It ranks schemes
  // better than security_bits, which counts hashes for some and bit operations for others.
  unsigned nist_category = 0;
  // What the cost of an attack is computed from. Only code-based and multivariate schemes have any.
  Span<const Dimension> dimensions = {};

  // For signed content. Above NIST's category 2, SHA-256's collision resistance would be the weakest link.
  constexpr Hash default_hash() const {
    constexpr double kMostBitsForSha256 = 160;
    return security_bits > kMostBitsForSha256 || design_bits > kMostBitsForSha256 ? Hash::kSha512
                                                                                  : Hash::kSha256;
  }
};

inline constexpr size_t kMostSchemeNameBytes = 64;

// Printable ASCII without capitals or spaces.
constexpr bool is_scheme_name(std::string_view name) {
  size_t allowed = 0;
  for (const char letter : name) {
    if (letter > ' ' && letter <= '~' && (letter < 'A' || letter > 'Z')) ++allowed;
  }
  return !name.empty() && name.size() <= kMostSchemeNameBytes && allowed == name.size();
}

// The status in plain words, with the attack if there is one.
std::string describe_status(const SchemeInfo& scheme);

// Throws Errc::kInsecureScheme for a weak or broken scheme, unless that is allowed.
void require_permitted(const SchemeInfo& scheme, bool allow_insecure);

struct KeyPair {
  Bytes public_key;
  SecretBytes secret_key;
};

// A loaded secret key. It never changes, so threads may share it. `threads` is an upper bound on the
// cores that one call uses, and never affects the result.
class Signer {
 public:
  Signer(const Signer&) = delete;
  Signer& operator=(const Signer&) = delete;
  virtual ~Signer() = default;

  const SchemeInfo& info() const { return info_; }
  virtual Bytes public_key() const = 0;
  // The size of the private key as the scheme's paper counts it; 0 where that is no larger than stored.
  virtual size_t expanded_secret_bytes() const { return 0; }

  Bytes sign(ByteView message, unsigned threads = 1) const { return compute_fresh(message, threads); }
  // For test vectors: `random` replaces the fresh bytes, and must be info().random_bytes long.
  Bytes sign_with_random(ByteView message, ByteView random, unsigned threads = 1) const;

 protected:
  explicit Signer(const SchemeInfo& info) : info_(info) {}

 private:
  virtual Bytes compute(ByteView message, ByteView random, unsigned threads) const = 0;
  virtual Bytes compute_fresh(ByteView message, unsigned threads) const;

  SchemeInfo info_;
};

// A loaded public key. It never changes, so threads may share it.
class Verifier {
 public:
  Verifier(const Verifier&) = delete;
  Verifier& operator=(const Verifier&) = delete;
  virtual ~Verifier() = default;

  const SchemeInfo& info() const { return info_; }
  // False for anything but a valid signature, whatever its length or content.
  [[nodiscard]] bool verify(ByteView message, ByteView signature, unsigned threads = 1) const {
    return check(message, signature, threads);
  }

 protected:
  explicit Verifier(const SchemeInfo& info) : info_(info) {}

 private:
  virtual bool check(ByteView message, ByteView signature, unsigned threads) const = 0;

  SchemeInfo info_;
};

// A policy as a value.
struct Scheme : SchemeInfo {
  bool (*available)();
  KeyPair (*generate)();
  std::unique_ptr<const Signer> (*load_signer)(ByteView secret_key);
  std::unique_ptr<const Verifier> (*load_verifier)(ByteView public_key);
};

template <class Policy>
inline constexpr Scheme kScheme{Policy::kInfo, &Policy::available, &Policy::generate, &Policy::load_signer,
                                &Policy::load_verifier};

}  // namespace pqsig
