// Where the command carries its own C++ runtime on Linux, `new` takes its memory from platform/heap.h.
#pragma once

namespace pqsig::app {

// Has OpenSSL do the same, unless it has allocated already. Only speed depends on it.
void share_heap_with_openssl();

}  // namespace pqsig::app
