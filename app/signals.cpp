#include "signals.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include "pqsig/paths.h"

namespace pqsig::app {
namespace {

constexpr std::array kHarmless{
    SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH,
#ifdef SIGINFO
    SIGINFO, SIGIO  // Both are ignored by default where the first exists.
#endif
};

std::atomic<void (*)()> pending_undo{nullptr};

void end_tidily(int number) {
  if (const auto undo = pending_undo.load()) undo();
  finish_pending_writes();
  sigset_t this_one;
  sigemptyset(&this_one);
  sigaddset(&this_one, number);
  if (std::signal(number, SIG_DFL) != SIG_ERR && std::raise(number) == 0)
    pthread_sigmask(SIG_UNBLOCK, &this_one, nullptr);
  constexpr int kShellsBase = 128;
  _exit(kShellsBase + number);  // The first process of a container survives its own signal.
}

}  // namespace

void catch_fatal_signals() {
  struct sigaction action {};
  action.sa_handler = end_tidily;
  sigfillset(&action.sa_mask);
  for (int number = 1; number < NSIG; ++number) {
    if (std::find(kHarmless.begin(), kHarmless.end(), number) != kHarmless.end()) continue;
    // One that is ignored, as under nohup, stays so. The calls fail for one that cannot be caught.
    struct sigaction earlier {};
    if (sigaction(number, nullptr, &earlier) == 0 && earlier.sa_handler == SIG_DFL)
      sigaction(number, &action, nullptr);
  }
}

void on_fatal_signal(void (*undo)()) { pending_undo = undo; }

}  // namespace pqsig::app
