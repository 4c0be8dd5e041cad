#include "io/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "base/handle.h"
#include "platform/process.h"

namespace pqsig {
namespace {

void open_pipe(File& read_end, File& write_end) {
  const auto ends = platform::open_pipe();
  if (!ends) throw system_failure(Errc::kInternal, "the prover", "cannot start");
  read_end = File(ends->front(), "the prover");
  write_end = File(ends->back(), "the prover");
}

bool has_controlling_terminal() {
  return File(open("/dev/tty", O_RDONLY | O_CLOEXEC | O_NONBLOCK), "terminal").descriptor() >= 0;
}

}  // namespace

// In a group of its own, everything that the command starts can be killed with it. But such a group cannot
// read the terminal, where ssh asks for a password.
Child::Child(const std::vector<std::string>& command) : own_group_(!has_controlling_terminal()) {
  if (command.empty()) throw Error(Errc::kUsage, "no command to run");
  File childs_output;
  open_pipe(childs_input_, to_child_);
  open_pipe(from_child_, childs_output);
  std::vector<char*> arguments(command.size() + 1);
  std::transform(command.begin(), command.end(), arguments.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });

  const auto check = [&](int error) {
    errno = error;
    if (error != 0) throw system_failure(Errc::kUsage, command[0], "cannot run");
  };
  posix_spawn_file_actions_t actions;
  check(posix_spawn_file_actions_init(&actions));
  const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> free_actions(&actions);
  check(posix_spawn_file_actions_adddup2(&actions, childs_input_.descriptor(), STDIN_FILENO));
  check(posix_spawn_file_actions_adddup2(&actions, childs_output.descriptor(), STDOUT_FILENO));

  posix_spawnattr_t attributes;
  check(posix_spawnattr_init(&attributes));
  const Handle<posix_spawnattr_t, posix_spawnattr_destroy> free_attributes(&attributes);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  check(posix_spawnattr_setsigdefault(&attributes, &ignored_here));
  check(posix_spawnattr_setflags(&attributes,
                                 POSIX_SPAWN_SETSIGDEF | (own_group_ ? POSIX_SPAWN_SETPGROUP : 0)));
  check(posix_spawnp(&pid_, arguments[0], &actions, &attributes, arguments.data(), platform::environment()));
}

// Leaves it unreaped, so that its number cannot be reused before the kill.
bool Child::has_exited() const {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

Child::~Child() {
  close_input();
  from_child_ = File();
  for (const int signal_number : {SIGTERM, SIGKILL}) {
    for (int waited = 0; waited < 25 && !has_exited(); ++waited) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    kill(own_group_ ? -pid_ : pid_, signal_number);
  }
  kill(pid_, SIGKILL);  // It may have left its group.
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

Bytes Child::receive(size_t size, Clock::time_point deadline) const {
  Bytes received(size);
  size_t filled = 0;
  while (filled < size && Clock::now() < deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd request{from_child_.descriptor(), POLLIN, 0};
    const int ready = poll(&request, 1, static_cast<int>(std::clamp<int64_t>(left, 0, 60'000)));
    if (ready == 0) continue;
    const ssize_t count = ready < 0 ? -1 : read(request.fd, &received[filled], size - filled);
    if (count == 0) break;
    if (count > 0) filled += static_cast<size_t>(count);
    if (count < 0 && errno != EINTR) throw system_failure(Errc::kProtocol, "the prover", "cannot read");
  }
  received.resize(filled);
  return received;
}

}  // namespace pqsig
