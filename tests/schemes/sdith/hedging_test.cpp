// Replacing OpenSSL's generator takes an interface that it has deprecated.
#undef OPENSSL_NO_DEPRECATED  // scripts/check-current.sh defines it, for the library.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rand.h>

#include <set>

#include "pqsig/registry.h"
#include "schemes/sdith/sets.h"

namespace pqsig::test {
namespace {

// While this lives, every random byte is zero.
class DeadRandomSource {
 public:
  DeadRandomSource() {
    method_.bytes = [](unsigned char* out, int count) {
      std::fill_n(out, count, 0);
      return 1;
    };
    REQUIRE(RAND_set_rand_method(&method_) == 1);
  }
  DeadRandomSource(const DeadRandomSource&) = delete;
  DeadRandomSource& operator=(const DeadRandomSource&) = delete;
  ~DeadRandomSource() { RAND_set_rand_method(RAND_OpenSSL()); }

 private:
  RAND_METHOD method_{};
};

// The salt comes from the same hash as the tree's root.
std::string salt_of(const char* name, uint8_t last_key_byte, std::string_view message) {
  const Scheme& scheme = scheme_named(name);
  Bytes seed(scheme.secret_key_bytes);
  seed[sdith::kSecretKeyBytes - 1] = last_key_byte;
  return to_hex(ByteView(scheme.load_signer(seed)->sign(as_bytes(message))).first(sdith::kBlockBytes));
}

}  // namespace

TEST_CASE("SDitH signs with fresh randomness", "[sdith]") {
  CHECK(salt_of("sdith3-fast", 0, "a") != salt_of("sdith3-fast", 0, "a"));
}

TEST_CASE("SDitH never opens one tree twice even if the random source is dead", "[sdith]") {
  const DeadRandomSource dead;
  REQUIRE(salt_of("sdith3-fast", 0, "a") == salt_of("sdith3-fast", 0, "a"));
  const std::set<std::string> salts{
      salt_of("sdith3-fast", 0, "a"),         salt_of("sdith3-fast", 0, "b"),
      salt_of("sdith3-fast", 1, "a"),         salt_of("sdith3-short", 0, "a"),
      salt_of("sdith3-fast+ed25519", 0, "a"), salt_of("sdith3-fast+ed25519", 0, "b")};
  CHECK(salts.size() == 6);
}

}  // namespace pqsig::test
