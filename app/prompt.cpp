#include "prompt.h"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/ct.h"
#include "format/text.h"
#include "io/file.h"
#include "signing/key_sources.h"

namespace pqsig::app {
namespace {

constexpr std::array kSignals{SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP};

// For the signal handler.
int silenced_terminal = -1;
termios saved_mode;

void restore_and_die(int signal_number) {
  tcsetattr(silenced_terminal, TCSAFLUSH, &saved_mode);  // Also drops a half-typed passphrase.
  if (std::signal(signal_number, SIG_DFL) == SIG_ERR || std::raise(signal_number) != 0) _exit(2);
}

File open_terminal() {
  const char* name = ttyname(isatty(STDIN_FILENO) == 1 ? STDIN_FILENO : STDERR_FILENO);
  for (const char* path : {name == nullptr ? "" : name, "/dev/tty"}) {
    const int descriptor = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (descriptor >= 0) return {descriptor, "the terminal"};
  }
  throw Error(Errc::kPassphrase, "cannot open the terminal to ask for the passphrase",
              "give it with --passphrase-file or PQSIG_PASSPHRASE");
}

// The terminal with its echo off, until this object is destroyed or a signal ends the process.
class SilentTerminal {
 public:
  SilentTerminal() : terminal_(open_terminal()) {
    silenced_terminal = terminal_.descriptor();
    if (tcgetattr(silenced_terminal, &saved_mode) != 0) fail();
    for (size_t i = 0; i < kSignals.size(); ++i) {
      struct sigaction action {};
      // Ctrl-Z is ignored, because the shell would turn the echo back on.
      action.sa_handler = kSignals[i] == SIGTSTP ? SIG_IGN : restore_and_die;
      if (sigaction(kSignals[i], &action, &saved_actions_[i]) != 0) fail();
    }
    termios silent = saved_mode;
    silent.c_lflag = (silent.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ICANON | ECHONL;
    if (tcsetattr(silenced_terminal, TCSANOW, &silent) != 0) fail();
  }
  SilentTerminal(const SilentTerminal&) = delete;
  SilentTerminal& operator=(const SilentTerminal&) = delete;

  ~SilentTerminal() {
    tcsetattr(silenced_terminal, TCSANOW, &saved_mode);
    for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &saved_actions_[i], nullptr);
  }

  SecretBytes ask(const std::string& question) const {
    terminal_.write(as_bytes(escape_for_terminal(question) + ": "));
    std::optional<SecretBytes> answer = read_passphrase_line(terminal_);
    if (!answer) throw Error(Errc::kPassphrase, "no passphrase was typed");
    return std::move(*answer);
  }

 private:
  [[noreturn]] void fail() const {
    throw system_failure(Errc::kPassphrase, terminal_.name(), "cannot turn off the echo");
  }

  File terminal_;
  std::array<struct sigaction, kSignals.size()> saved_actions_{};
};

}  // namespace

bool can_prompt() { return isatty(STDIN_FILENO) == 1 || isatty(STDERR_FILENO) == 1; }

SecretBytes ask_passphrase(const std::string& question) { return SilentTerminal().ask(question); }

SecretBytes ask_new_passphrase(const std::string& question) {
  const SilentTerminal terminal;
  SecretBytes passphrase = terminal.ask(question);
  if (passphrase.empty() || ct::equal(passphrase, terminal.ask("The same passphrase again")))
    return passphrase;
  throw Error(Errc::kPassphrase, "the two passphrases differ, so nothing was written", "try again");
}

}  // namespace pqsig::app
