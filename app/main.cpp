#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <new>

#include "base/openssl.h"
#include "console.h"
#include "kernels/backend.h"
#include "parse.h"

namespace pqsig::app {
namespace {

void prepare_process() {
  // A closed standard stream would hand its number to the next file opened. These stand-ins fail on use.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) >= 0) continue;
    if (open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream) _exit(kExitError);
  }
  // A closed pipe or a size limit becomes a failed write, and a crash leaves no key in a core file.
  const rlimit no_core{0, 0};
  if (std::signal(SIGPIPE, SIG_IGN) == SIG_ERR || std::signal(SIGXFSZ, SIG_IGN) == SIG_ERR ||
      setrlimit(RLIMIT_CORE, &no_core) != 0) {
    throw Error(Errc::kInternal, "cannot set up the process");
  }
  ossl::start_lean();
#ifdef __GLIBC__
  // Growing and trimming the heap in small steps is a tenth of a short run. Only speed depends on these.
  mallopt(M_TOP_PAD, 2 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

int run(const std::vector<std::string>& words) {
  console::configure(console::Verbosity::kNormal, asks_for_json(words));
  prepare_process();
  const Invocation invocation = parse_command_line(words);
  if (invocation.command == nullptr) {
    console::data(as_bytes(invocation.text));
    return kExitOk;
  }
  const Arguments& arguments = invocation.arguments;
  arguments.forbid_together("quiet", "verbose");
  console::configure(arguments.has("quiet")     ? console::Verbosity::kQuiet
                     : arguments.has("verbose") ? console::Verbosity::kVerbose
                                                : console::Verbosity::kNormal,
                     arguments.has("json"));
  // Both throw for a bad value, whether or not the command has a use for it.
  console::detail(std::string(to_string(kernels::active_backend())) + " kernels, up to " +
                  std::to_string(arguments.threads()) + " threads");
  return invocation.command->run(arguments);
}

int report(const Error& error) {
  console::error(error);
  console::json(Json().flag("ok", false).error(error));
  return error.code() == Errc::kProtocol ? kExitRejected : kExitError;
}

int run_and_report(const std::vector<std::string>& words) {
  try {
    return run(words);
  } catch (const Error& error) {
    return report(error);
  } catch (const std::bad_alloc&) {
    return report(Error(Errc::kInternal, "out of memory"));
  } catch (const std::exception& error) {
    return report(Error(Errc::kInternal, std::string("internal error: ") + error.what(), "please report it"));
  }
}

}  // namespace
}  // namespace pqsig::app

int main(int argc, char** argv) {
  namespace app = pqsig::app;
  try {
    const int status = app::run_and_report({argv + (argc > 0 ? 1 : 0), argv + argc});
    app::console::flush();
    return status;
  } catch (const pqsig::Error& error) {
    app::console::error(error);
  } catch (const std::exception&) {
    // Not even the report could be made.
  }
  return app::kExitError;
}
