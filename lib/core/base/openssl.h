// Ownership and error checks for calls into libcrypto.
#pragma once

#include "base/handle.h"

namespace pqsig::ossl {

using pqsig::Handle;

// For a program that owns its process, before any other call. It skips the legacy name tables, the error
// texts and the clean-up at exit. The system's configuration is still read.
void start_lean();

// The thread's error queue belongs to the host program. This removes what is added to it during its
// lifetime, and leaves what was there before.
class ErrorMark {
 public:
  ErrorMark();
  ErrorMark(const ErrorMark&) = delete;
  ErrorMark& operator=(const ErrorMark&) = delete;
  ~ErrorMark();
};

// What to add to the message about a missing algorithm or a failed call. Empty unless FIPS mode is on.
const char* fips_remark();

// OpenSSL gives the same answer for "no" as for a lack of memory, so call this before believing a "no". It
// throws std::bad_alloc if the error queue names that cause, which it may not.
void require_enough_memory();

// Throws as that does, or else Errc::kCrypto with OpenSSL's latest reason. The queue is left for an ErrorMark
// to tidy.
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
