#include "os/terminal.h"

#include <array>

#include "os/windows/calls.h"

namespace pqsig {
namespace {

constexpr const char* kName = "the console";

// Guarded by the interruption mutex.
HANDLE silenced_console = nullptr;
DWORD saved_mode = 0;

// These names reach the console wherever the streams lead.
File open_console(const wchar_t* side) {
  return windows::adopt(CreateFileW(side, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                    nullptr, OPEN_EXISTING, 0, nullptr),
                        kName);
}

// A graphical program starts its children with a console that has no window, and so nobody to type at it.
// For that, Windows 10 1809 returns a stray value in place of null.
bool console_has_window() { return IsWindow(GetConsoleWindow()); }

// Windows Terminal and SSH show the console themselves. Their window is of another class, and may be
// invisible.
bool is_console_hidden() {
  constexpr std::wstring_view kClassicConsole = L"ConsoleWindowClass";
  std::array<wchar_t, kClassicConsole.size() + 2> name{};
  HWND window = GetConsoleWindow();
  return GetClassNameW(window, name.data(), static_cast<int>(name.size())) != 0 &&
         name.data() == kClassicConsole && !IsWindowVisible(window);
}

Error prompt_failure() { return system_failure(Errc::kPassphrase, kName, "cannot ask without an echo"); }

// Without its end. Empty after Ctrl-C, or after the Ctrl-Z that ends a console's input.
std::optional<windows::SecretWide> read_typed_line(const File& keyboard) {
  constexpr wchar_t kCtrlZ = 0x1a;
  constexpr DWORD kStepUnits = 4096;  // The console allows no longer line than one call could take.
  windows::SecretWide line;
  while (line.empty() || line.back() != L'\n') {
    limits::kPassphrase.check(line.size());
    const size_t filled = line.size();
    line.resize(filled + kStepUnits);
    DWORD count = 0;
    if (!ReadConsoleW(handle_of(keyboard), &line[filled], kStepUnits, &count, nullptr))
      throw prompt_failure();
    if (count == 0 || line[0] == kCtrlZ) return std::nullopt;
    line.resize(filled + count);
  }
  while (!line.empty() && (line.back() == L'\n' || line.back() == L'\r')) line.pop_back();
  return line;
}

}  // namespace

std::optional<size_t> terminal_width(Stream stream) {
  constexpr size_t kUsualColumns = 80;
  if (DWORD mode = 0; !GetConsoleMode(handle_of(stream), &mode) || !console_has_window()) return std::nullopt;
  // winpty relays a hidden console's output to Git Bash. But a git client may leave just the input on one.
  if (stream == Stream::kInput && is_console_hidden()) return std::nullopt;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen)) return kUsualColumns;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void show_message(std::string_view text) try {
  File::open_for_writing(stream_path(Stream::kError)).write(as_bytes(text));
} catch (const Error&) {
  // There is nowhere left to report it.
}

bool has_controlling_terminal() {
  return console_has_window() && !is_console_hidden() && is_open(open_console(L"CONIN$"));
}

void windows::restore_console() {
  const std::lock_guard lock(interruption_mutex());
  if (silenced_console != nullptr) SetConsoleMode(std::exchange(silenced_console, nullptr), saved_mode);
}

SecretPrompt::SecretPrompt() : terminal_(open_console(L"CONIN$")) {
  const std::lock_guard lock(windows::interruption_mutex());
  if (!is_open(terminal_) || !GetConsoleMode(handle_of(terminal_), &saved_mode)) throw prompt_failure();
  const DWORD silent = (saved_mode & ~static_cast<DWORD>(ENABLE_ECHO_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT)) |
                       ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT;
  if (!SetConsoleMode(handle_of(terminal_), silent)) throw prompt_failure();
  silenced_console = handle_of(terminal_);
}

SecretPrompt::~SecretPrompt() { windows::restore_console(); }

std::optional<SecretBytes> SecretPrompt::ask(const std::string& question) const {
  const File screen = open_console(L"CONOUT$");
  if (!is_open(screen)) throw prompt_failure();
  screen.write(as_bytes(question));
  const std::optional<windows::SecretWide> line = read_typed_line(terminal_);
  screen.write(as_bytes("\r\n"));
  if (!line) return std::nullopt;
  return windows::to_secret_utf8({line->data(), line->size()}, "the passphrase");
}

}  // namespace pqsig
