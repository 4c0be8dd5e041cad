// Ownership and error checks for calls into libcrypto.
#pragma once

#include <memory>

namespace pqsig::ossl {

template <auto kFree>
struct Deleter {
  template <class T>
  void operator()(T* object) const {
    kFree(object);
  }
};

template <class T, auto kFree>
using Handle = std::unique_ptr<T, Deleter<kFree>>;

// Throws Errc::kCrypto with OpenSSL's reason, and empties its error queue.
[[noreturn]] void fail(const char* action);

inline void check(int result, const char* action) {
  if (result <= 0) fail(action);
}

template <class T>
T* check(T* result, const char* action) {
  if (result == nullptr) fail(action);
  return result;
}

}  // namespace pqsig::ossl
