#include "os/process.h"

#include <corecrt_startup.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <list>

#include "base/host.h"
#include "os/windows/calls.h"

namespace pqsig {
namespace {

// Runs on a thread of its own. The process ends once it returns, so it keeps the mutex.
BOOL WINAPI on_interruption(DWORD /*event*/) {
  windows::interruption_mutex().lock();
  windows::restore_console();
  windows::doom_staged_files();
  return FALSE;
}

// For colours and the progress bar. It fails only on consoles older than Windows 10's.
void enable_escape_sequences(Stream stream) {
  if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode))
    SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

std::recursive_mutex& windows::interruption_mutex() {
  static auto* const mutex = new std::recursive_mutex;  // The handler may run while the process exits.
  return *mutex;
}

// argv has lost whatever the system's code page lacks, so the C runtime is asked again, for UTF-16.
std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
  // A crash report could hold a key.
  SetErrorMode(SEM_NOGPFAULTERRORBOX | SEM_FAILCRITICALERRORS);
  if (!SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32) ||
      !SetConsoleCtrlHandler(on_interruption, /*Add=*/TRUE) ||
      _configure_wide_argv(_crt_argv_unexpanded_arguments) != 0 || __wargv == nullptr) {
    throw Error(Errc::kInternal, "cannot set up the process");
  }
  enable_escape_sequences(Stream::kOutput);
  enable_escape_sequences(Stream::kError);
  std::vector<std::string> words;
  for (int index = 1; index < __argc; ++index)
    words.push_back(windows::to_utf8(__wargv[index], "argument " + std::to_string(index)));
  return words;
}

std::optional<std::string_view> variable(const char* name) {
  const std::wstring wide_name = windows::to_utf16(name);
  windows::SecretWide wide(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0) + 1);
  SetLastError(ERROR_SUCCESS);
  const DWORD size = GetEnvironmentVariableW(wide_name.c_str(), wide.data(), static_cast<DWORD>(wide.size()));
  if (size == 0 && GetLastError() == ERROR_ENVVAR_NOT_FOUND) return std::nullopt;
  if (size >= wide.size()) throw Error(Errc::kChanged, std::string(name) + ": changed while it was read");
  SecretBytes value = windows::to_secret_utf8({wide.data(), size}, name);

  static std::mutex mutex;
  static std::list<SecretBytes> values;  // So that the text stays valid.
  const std::lock_guard lock(mutex);
  const auto known = std::find(values.begin(), values.end(), value);
  return as_text(known != values.end() ? *known : values.emplace_back(std::move(value)));
}

std::optional<std::string_view> host::requested_backend() { return variable("PQSIG_BACKEND"); }

std::optional<std::string> usual_config_folder() {
  const std::string_view data = variable("APPDATA").value_or("");
  return data.empty() ? std::nullopt : std::optional(join_path(data, "pqsig"));
}

std::string_view usual_agent_address() { return R"(\\.\pipe\openssh-ssh-agent)"; }

std::string_view how_to_make_private() {
  return "remove their access with icacls, or under Properties, Security";
}

// The C runtime's clock() gives the time that has passed instead.
double processor_seconds() {
  constexpr double kTicksPerSecond = 1e7;
  FILETIME created{};
  FILETIME ended{};
  FILETIME kernel{};
  FILETIME user{};
  if (!GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user))
    throw Error(Errc::kInternal, "cannot read the processor time");
  const auto ticks = [](const FILETIME& time) {
    return uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
  };
  return static_cast<double>(ticks(kernel) + ticks(user)) / kTicksPerSecond;
}

std::string cpu_name() {
  std::array<wchar_t, 256> name{};
  DWORD size = sizeof name;
  const LSTATUS result =
      RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   L"ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &size);
  return result == ERROR_SUCCESS ? windows::to_utf8(name.data(), "the processor's name") : "unknown";
}

}  // namespace pqsig
