#include "platform/signals.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace pqsig::platform {
namespace {

std::atomic<unsigned> busy_threads{0};
std::atomic<bool> ending{false};
thread_local unsigned depth = 0;  // They may end in any order.
thread_local sigset_t earlier_mask;

}  // namespace

// pthread_sigmask fails only for an invalid first argument.
Uninterrupted::Uninterrupted() {
  if (depth != 0) {
    ++depth;
    return;
  }
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &earlier_mask);
  depth = 1;
  ++busy_threads;
  if (!ending) return;
  --busy_threads;
  while (true) pause();  // Another thread is ending the process.
}

Uninterrupted::~Uninterrupted() {
  if (--depth != 0) return;
  --busy_threads;
  pthread_sigmask(SIG_SETMASK, &earlier_mask, nullptr);
}

void await_uninterrupted_work() noexcept {
  ending = true;
  // Only abort() lets a signal reach a thread in the middle of such work.
  const unsigned own = depth == 0 ? 0 : 1;
  while (busy_threads > own) poll(nullptr, 0, 1);
}

}  // namespace pqsig::platform
