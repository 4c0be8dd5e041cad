#include "startup.h"

#include <fcntl.h>
#include <openssl/crypto.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "base/openssl.h"
#include "base/parallel.h"
#include "console.h"
#include "kernels/backend.h"
#include "own_heap.h"
#include "platform/process.h"
#include "pqsig/error.h"
#include "pqsig/paths.h"
#include "pqsig/version.h"
#include "signals.h"

namespace pqsig::app {

void prepare_process() {
  // A closed standard stream would hand its number to the next file opened. Its stand-in is an unconnected
  // socket, which fails on use and cannot be opened again under a name such as /dev/stdin.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) >= 0) continue;
    if (socket(AF_UNIX, SOCK_STREAM, 0) != stream) _exit(kExitError);
  }
  // A closed pipe or a size limit becomes a failed write, and a crash leaves no key in a core file.
  const rlimit no_core{0, 0};
  if (std::signal(SIGPIPE, SIG_IGN) == SIG_ERR || std::signal(SIGXFSZ, SIG_IGN) == SIG_ERR ||
      setrlimit(RLIMIT_CORE, &no_core) != 0) {
    throw Error(Errc::kInternal, "cannot set up the process");
  }
  catch_fatal_signals();
  on_lock_wait(console::waiting_for_lock);
  share_heap_with_openssl();
  ossl::start_lean();
  platform::tune_heap_for_short_run();
}

std::string version_text() {
  std::string text = "pqsig " + std::string(version()) + "\n";
#ifdef PQSIG_SELF_CONTAINED
  text += "self-contained, with " + std::string(OpenSSL_version(OPENSSL_VERSION)) + "\n";
#endif
  return text;
}

std::string describe_resources(const CommonArguments& common) {
  return std::string(to_string(kernels::active_backend())) + " kernels, up to " +
         std::to_string(thread_count(common.threads)) + " threads";
}

}  // namespace pqsig::app
