#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "cli/grammar.h"
#include "cli/startup.h"
#include "commands/commands.h"
#include "os/process.h"
#include "output/console.h"

namespace pqsig::app {
namespace {

int run(const std::vector<std::string>& words) {
  CommonArguments early;
  early.json = asks_for_json(words);
  console::configure(early);
  prepare_library();
  if (is_call_from_git(words)) return run_for_git(words);
  const Invocation invocation = parse_command_line(words);
  if (!invocation.run) {
    console::data(as_bytes(invocation.text));
    return kExitOk;
  }
  console::configure(invocation.common);
  console::detail(describe_resources(invocation.common));
  return invocation.run(invocation.common);
}

void report(const Error& error) {
  console::error(error);
  console::json(Json().flag("ok", false).error(error));
}

// Fills `words`, since even that can fail.
int run_and_report(int argc, char** argv, std::vector<std::string>& words) {
  try {
    words = start_process(argc, argv);
    return run(words);
  } catch (const Error& error) {
    report(error);
    if (error.code() == Errc::kProtocol) return kExitRejected;
  } catch (const std::bad_alloc&) {
    report(Error(Errc::kInternal, "out of memory"));
  } catch (const std::exception& error) {
    report(Error(Errc::kInternal, std::string("internal error: ") + error.what(), "please report it"));
  }
  return kExitError;
}

int run_and_flush(int argc, char** argv) try {
  std::vector<std::string> words;
  const int status = run_and_report(argc, argv, words);
  if (status != kExitOk) explain_escaped_quote(words);
  console::flush();
  return status;
} catch (const Error& error) {
  console::error(error);
  return kExitError;
}

// For when not even the report can be made. It needs no memory, and if it fails there is nobody to tell.
int say_out_of_memory() {
  static_cast<void>(std::fputs("pqsig: error: out of memory\n", stderr));
  return kExitError;
}

}  // namespace
}  // namespace pqsig::app

int main(int argc, char** argv) {
  namespace app = pqsig::app;
  try {
    return app::run_and_flush(argc, argv);
  } catch (const std::exception&) {
    return app::say_out_of_memory();
  }
}
