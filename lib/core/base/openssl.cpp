#include "base/openssl.h"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include <array>
#include <new>
#include <string>

#include "pqsig/error.h"

namespace pqsig::ossl {

void start_lean() {
  constexpr uint64_t kSkipped = OPENSSL_INIT_NO_ATEXIT | OPENSSL_INIT_NO_ADD_ALL_CIPHERS |
                                OPENSSL_INIT_NO_ADD_ALL_DIGESTS | OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS;
  check(OPENSSL_init_crypto(kSkipped, nullptr), "start");
}

// Both return 0 for a queue that was empty, which is no failure.
ErrorMark::ErrorMark() { ERR_set_mark(); }
ErrorMark::~ErrorMark() { ERR_pop_to_mark(); }

const char* fips_remark() {
  return EVP_default_properties_is_fips_enabled(nullptr) == 1
             ? "; it is in FIPS mode, which allows only the algorithms of its FIPS provider"
             : "";
}

void require_enough_memory() {
  if (ERR_GET_REASON(ERR_peek_error()) == ERR_R_MALLOC_FAILURE ||
      ERR_GET_REASON(ERR_peek_last_error()) == ERR_R_MALLOC_FAILURE) {
    throw std::bad_alloc();
  }
}

void fail(const char* action) {
  require_enough_memory();
  std::string message = std::string("OpenSSL could not ") + action;
  if (const unsigned long code = ERR_peek_last_error(); code != 0) {
    std::array<char, 256> reason{};
    ERR_error_string_n(code, reason.data(), reason.size());
    message += std::string(" (") + reason.data() + ")";
  }
  throw Error(Errc::kCrypto, message + fips_remark(),
              "check OpenSSL and its configuration (OPENSSL_CONF); 'openssl errstr CODE' explains a code");
}

}  // namespace pqsig::ossl
