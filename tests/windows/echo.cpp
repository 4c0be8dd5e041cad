// A child for the tests. It prints its arguments and three variables, and then copies its input.
// With --is-console-unseen it only succeeds if its input is a console, and yet is not taken for a terminal.
#include "os/file.h"
#include "os/process.h"
#include "os/terminal.h"
#include "os/windows/calls.h"

int main(int argc, char** argv) try {
  using namespace pqsig;
  const std::vector<std::string> words = start_process(argc, argv);
  if (words == std::vector<std::string>{"--is-console-unseen"}) {
    if (DWORD mode = 0; !GetConsoleMode(handle_of(Stream::kInput), &mode)) return 2;
    return has_controlling_terminal() || terminal_width(Stream::kInput) ? 1 : 0;
  }
  std::string text;
  for (const std::string& word : words) text += "<" + word + ">";
  for (const char* name : {"PQSIG_SECRET_KEY", "PQSIG_PASSPHRASE", "PQSIG_OTHER"})
    text += variable(name).value_or("-");
  const File output = File::open_for_writing("-");
  output.write(as_bytes(text));
  output.write(File::open("-").read_all(limits::kProgramMessage));
  return 0;
} catch (const std::exception&) {
  return 1;
}
