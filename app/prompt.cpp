#include "prompt.h"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>

#include "pqsig/error.h"
#include "pqsig/passphrase.h"
#include "pqsig/text.h"
#include "signals.h"

namespace pqsig::app {
namespace {

bool has_controlling_terminal = false;

// For the signal handler.
int silenced_terminal = -1;
termios saved_mode;

// Also drops a half-typed passphrase.
void restore_terminal() { tcsetattr(silenced_terminal, TCSAFLUSH, &saved_mode); }

struct Closer {
  void operator()(std::FILE* file) const {
    static_cast<void>(std::fclose(file));
  }  // Every write was flushed.
};
using Terminal = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void fail(const std::string& action) {
  throw Error(Errc::kPassphrase, "cannot " + action + " to ask for the passphrase",
              "give it with --passphrase-file or PQSIG_PASSPHRASE");
}

Terminal open_terminal() {
  const char* name = ttyname(isatty(STDIN_FILENO) == 1 ? STDIN_FILENO : STDERR_FILENO);
  for (const char* path : {name == nullptr ? "" : name, "/dev/tty"}) {
    const int descriptor = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (Terminal terminal{descriptor < 0 ? nullptr : fdopen(descriptor, "w")}) return terminal;
  }
  fail("open the terminal");
}

// The terminal with its echo off, until this object is destroyed or a signal ends the process.
class SilentTerminal {
 public:
  SilentTerminal() : terminal_(open_terminal()) {
    silenced_terminal = fileno(terminal_.get());
    if (tcgetattr(silenced_terminal, &saved_mode) != 0) fail(kSilence);
    // Ctrl-Z is ignored, because the shell would turn the echo back on.
    struct sigaction ignore {};
    ignore.sa_handler = SIG_IGN;
    if (sigaction(SIGTSTP, &ignore, &saved_suspend_) != 0) fail(kSilence);
    on_fatal_signal(restore_terminal);
    termios silent = saved_mode;
    silent.c_lflag = (silent.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ICANON | ECHONL;
    if (tcsetattr(silenced_terminal, TCSANOW, &silent) != 0) fail(kSilence);
  }
  SilentTerminal(const SilentTerminal&) = delete;
  SilentTerminal& operator=(const SilentTerminal&) = delete;

  ~SilentTerminal() {
    tcsetattr(silenced_terminal, TCSANOW, &saved_mode);
    on_fatal_signal(nullptr);
    sigaction(SIGTSTP, &saved_suspend_, nullptr);
  }

  SecretBytes ask(const std::string& question) const {
    const std::string line = escape_for_terminal(question) + ": ";
    if (std::fputs(line.c_str(), terminal_.get()) < 0 || std::fflush(terminal_.get()) != 0)
      fail("write to the terminal");
    std::optional<SecretBytes> answer = read_passphrase_line(fileno(terminal_.get()), "the terminal");
    if (!answer) throw Error(Errc::kPassphrase, "no passphrase was typed");
    return std::move(*answer);
  }

 private:
  static constexpr const char* kSilence = "turn off the terminal's echo";

  Terminal terminal_;
  struct sigaction saved_suspend_ {};
};

}  // namespace

void prompt_past_redirections() {
  const int descriptor = open("/dev/tty", O_RDWR | O_NOCTTY | O_CLOEXEC);
  has_controlling_terminal = descriptor >= 0;
  if (has_controlling_terminal) close(descriptor);
}

bool can_prompt() {
  return has_controlling_terminal || isatty(STDIN_FILENO) == 1 || isatty(STDERR_FILENO) == 1;
}

SecretBytes ask_passphrase(const std::string& question) { return SilentTerminal().ask(question); }

SecretBytes ask_new_passphrase(const std::string& question) {
  const SilentTerminal terminal;
  SecretBytes passphrase = terminal.ask(question);
  if (passphrase.empty()) return passphrase;
  if (passphrase == terminal.ask("The same passphrase again")) return new_passphrase_from(passphrase);
  throw Error(Errc::kPassphrase, "the two passphrases differ, so nothing was written", "try again");
}

}  // namespace pqsig::app
