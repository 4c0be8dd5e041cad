// Letting a few system calls finish together, whatever signal arrives.
#pragma once

namespace pqsig::platform {

// While one lives, this thread takes no signal, and await_uninterrupted_work waits on any other. It must not
// span a wait for a lock or for input.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// For a signal handler that is about to end the process. No such work starts afterwards.
void await_uninterrupted_work() noexcept;

}  // namespace pqsig::platform
