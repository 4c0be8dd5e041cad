// What the files of this folder share. A failure is an empty result, false or a File that is not open, with
// the cause in GetLastError().
#pragma once

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "os/child.h"
#include "os/file.h"
#include "os/paths.h"
#include "os/windows_rules.h"

namespace pqsig {

inline HANDLE handle_of(const File& file) {
  return reinterpret_cast<HANDLE>(file.native());  // NOLINT(performance-no-int-to-ptr): it was a handle.
}
HANDLE handle_of(Stream stream);
inline bool is_open(const File& file) { return handle_of(file) != INVALID_HANDLE_VALUE; }

// For the cause in GetLastError().
Error system_failure(Errc code, const std::string& path, const char* action);
Error write_failure(const std::string& path);

namespace windows {

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Takes over the result of a call that gives either null or INVALID_HANDLE_VALUE on failure.
File adopt(HANDLE handle, const std::string& name);
File duplicate(HANDLE handle, const std::string& name);

using SecretWide = std::vector<wchar_t, WipingAllocator<wchar_t>>;

// Each throws if the text is not valid. `subject` names it then, since the text may be secret.
std::wstring to_utf16(std::string_view text);
SecretBytes to_secret_utf8(std::wstring_view text, const std::string& subject);
std::string to_utf8(std::wstring_view text, const std::string& subject);
std::string upper_case(std::string_view text);

// For a call that fills a buffer with text, or returns the size that it needs.
std::optional<std::wstring> text_from(const std::function<DWORD(wchar_t* buffer, DWORD size)>& call);

// Absolute, and with the prefix that lifts the limit of 260 characters. A device starts with \\.\ instead.
std::wstring system_path(const std::string& path);
// The type of a device or a named pipe, which opening would disturb. Empty for any other path.
std::optional<FileType> device_type(const std::string& path);
std::optional<Stream> stream_named(const std::string& path);

// A file or folder that exists. Others may go on using it.
File open_existing(const std::string& path, DWORD access, DWORD flags = 0);
// Whether the last call failed only because nothing has that path.
bool was_not_found();

// A virus scanner or an indexer can hold a file for a moment. This calls `attempt` until it succeeds, fails
// with neither a sharing violation nor `also_brief`, or has been refused for two seconds.
bool retry_while_held(const std::function<bool()>& attempt, DWORD also_brief = ERROR_SHARING_VIOLATION);

std::optional<FileStatus> examine(HANDLE handle);
// A drive that does not answer counts as remote, for which less is assumed.
Drive drive_of(HANDLE handle);
// What stands for a file whose drive gives it no number of its own.
std::optional<FileId> id_from_path(HANDLE handle);

// For names that nobody can take in advance.
std::string random_name();

// While it is held, neither Ctrl-C nor a closed console ends the process.
std::recursive_mutex& interruption_mutex();
// Turns the echo back on, if a SecretPrompt has turned it off.
void restore_console();
// Marks every staged file for deletion that is not marked yet.
void doom_staged_files();

// These take a pipe that was opened for overlapped use. Reading returns less than `size` if the input ends or
// the deadline passes, or falls silent once the process `writer` has ended. A failed read throws `code`.
Bytes read_before(const File& pipe, size_t size, Deadline deadline, Errc code, const File& writer = File());
bool write_before(const File& pipe, ByteView bytes, Deadline deadline);
DWORD milliseconds_until(Deadline deadline);

}  // namespace windows
}  // namespace pqsig
