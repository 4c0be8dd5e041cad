// The tests run in the folder that holds pqsig_echo.exe.
#include "os/windows/calls.h"
#include "support/catch.h"

namespace pqsig::test {

TEST_CASE("a console without a window is no terminal", "[windows]") {
  // As a graphical git client starts a program: its streams lead to a console that nobody sees.
  std::wstring line = L"pqsig_echo.exe --is-console-unseen";
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION started{};
  REQUIRE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, /*bInheritHandles=*/FALSE, CREATE_NO_WINDOW,
                         nullptr, nullptr, &startup, &started));
  const File process = windows::adopt(started.hProcess, "the child");
  const File thread = windows::adopt(started.hThread, "the child");
  constexpr DWORD kPatienceMilliseconds = 60'000;
  REQUIRE(WaitForSingleObject(started.hProcess, kPatienceMilliseconds) == WAIT_OBJECT_0);
  DWORD status = 0;
  REQUIRE(GetExitCodeProcess(started.hProcess, &status));
  CHECK(status == 0);
}

}  // namespace pqsig::test
