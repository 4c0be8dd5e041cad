#include "os/file.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "os/failure.h"
#include "os/windows/calls.h"
// This needs windows.h first.
#include <winternl.h>

namespace pqsig {
namespace {

constexpr size_t kMostBytesPerCall = size_t{16} << 20;

DWORD size_for_call(size_t size) { return static_cast<DWORD>(std::min(size, kMostBytesPerCall)); }
uint64_t joined(DWORD high, DWORD low) { return uint64_t{high} << 32 | low; }

File checked(File file, Errc code) {
  if (!is_open(file)) throw system_failure(code, file.name(), "cannot open");
  return file;
}

// Pipes and devices have no number on a volume, so they get one on a volume that cannot exist.
FileStatus status_without_volume(FileType type, uint64_t number) {
  return {type, {UINT64_MAX, number}, 0, {}};
}

// Only a name surrogate stands for another file. Other reparse points, such as OneDrive's, hold content.
std::optional<FileType> type_on_disk(HANDLE handle, DWORD attributes) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    FILE_ATTRIBUTE_TAG_INFO point{};
    if (!GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &point, sizeof point))
      return std::nullopt;
    if (IsReparseTagNameSurrogate(point.ReparseTag)) return FileType::kLink;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::kDirectory : FileType::kRegular;
}

std::optional<FileId> id_of(HANDLE handle, const BY_HANDLE_FILE_INFORMATION& file) {
  std::optional<FileId> id;
  if (FILE_ID_INFO number{}; GetFileInformationByHandleEx(handle, FileIdInfo, &number, sizeof number)) {
    std::array<uint64_t, 2> halves{};
    std::memcpy(halves.data(), &number.FileId, sizeof halves);
    id = windows::id_from_long_number(number.VolumeSerialNumber, halves[1], halves[0]);
  } else {
    id = windows::id_from_short_number(file.dwVolumeSerialNumber,
                                       joined(file.nFileIndexHigh, file.nFileIndexLow),
                                       windows::drive_of(handle));
  }
  return id ? id : windows::id_from_path(handle);
}

std::optional<FileStatus> status_at(const std::string& path, DWORD flags) {
  if (const auto stream = windows::stream_named(path)) return windows::examine(handle_of(*stream));
  if (const auto type = windows::device_type(path))
    return status_without_volume(*type, std::hash<std::wstring>()(windows::system_path(path)));
  const File file = windows::open_existing(path, FILE_READ_ATTRIBUTES, flags);
  return is_open(file) ? windows::examine(handle_of(file)) : std::nullopt;
}

// Someone who writes no bytes to a pipe makes a read return none, although more may follow.
bool is_live_pipe(HANDLE handle) {
  return GetFileType(handle) == FILE_TYPE_PIPE &&
         PeekNamedPipe(handle, nullptr, 0, nullptr, nullptr, nullptr);
}

// A console would read bytes in its own code page. What is not UTF-8 shows as U+FFFD.
void write_to_console(const File& console, ByteView bytes) {
  windows::SecretWide text(bytes.size());
  text.resize(MultiByteToWideChar(CP_UTF8, 0, reinterpret_cast<const char*>(bytes.data()),
                                  static_cast<int>(bytes.size()), text.data(),
                                  static_cast<int>(text.size())));
  if (text.empty()) throw write_failure(console.name());
  for (DWORD done = 0, count = 0; done < text.size(); done += count) {
    if (!WriteConsoleW(handle_of(console), &text[done], size_for_call(text.size() - done), &count, nullptr))
      throw write_failure(console.name());
  }
}

}  // namespace

windows::Drive windows::drive_of(HANDLE handle) {
  constexpr ULONG kRemoteDevice = 0x10;  // FILE_REMOTE_DEVICE, which only the driver kit declares.
  IO_STATUS_BLOCK progress{};
  FILE_FS_DEVICE_INFORMATION device{};
  const NTSTATUS result =
      NtQueryVolumeInformationFile(handle, &progress, &device, sizeof device, FileFsDeviceInformation);
  return NT_SUCCESS(result) && (device.Characteristics & kRemoteDevice) == 0 ? Drive::kLocal : Drive::kRemote;
}

// A drive that cannot normalise a path gives it as it was typed, so its letter case says nothing.
std::optional<FileId> windows::id_from_path(HANDLE handle) {
  constexpr uint64_t kVolumeOfPaths = UINT64_MAX - 1;
  for (const DWORD form : {FILE_NAME_NORMALIZED, FILE_NAME_OPENED}) {
    const std::optional<std::wstring> path = text_from([&](wchar_t* buffer, DWORD size) {
      return GetFinalPathNameByHandleW(handle, buffer, size, form | VOLUME_NAME_NT);
    });
    if (path) return FileId{kVolumeOfPaths, std::hash<std::string>()(upper_case(to_utf8(*path, "a path")))};
  }
  return std::nullopt;
}

std::optional<FileStatus> windows::examine(HANDLE handle) {
  const DWORD kind = GetFileType(handle);
  if (kind == FILE_TYPE_UNKNOWN) return std::nullopt;
  if (kind != FILE_TYPE_DISK) {
    return status_without_volume(kind == FILE_TYPE_PIPE ? FileType::kPipe : FileType::kCharacterDevice,
                                 reinterpret_cast<uint64_t>(handle));
  }
  BY_HANDLE_FILE_INFORMATION file{};
  FILE_BASIC_INFO times{};
  if (!GetFileInformationByHandle(handle, &file) ||
      !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
    // Content can stand behind a handle that belongs to no volume, as under Wine after the shell's <.
    if (GetLastError() != ERROR_INVALID_FUNCTION && GetLastError() != ERROR_INVALID_HANDLE)
      return std::nullopt;
    return status_without_volume(FileType::kCharacterDevice, reinterpret_cast<uint64_t>(handle));
  }
  const std::optional<FileType> type = type_on_disk(handle, file.dwFileAttributes);
  if (!type) return std::nullopt;
  const std::optional<FileId> id = id_of(handle, file);
  if (!id) return std::nullopt;
  const Stamp stamp{id->second, joined(file.nFileSizeHigh, file.nFileSizeLow),
                    static_cast<uint64_t>(times.LastWriteTime.QuadPart),
                    static_cast<uint64_t>(times.ChangeTime.QuadPart)};
  return FileStatus{*type, *id, stamp.size, stamp};
}

std::optional<FileStatus> status_of(const std::string& path) { return status_at(path, 0); }

std::optional<FileStatus> status_of_name(const std::string& path) {
  return status_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

// The cause of an earlier failure outlives the handles that are closed on the way to its report.
File::~File() {
  const DWORD cause = GetLastError();
  if (is_open(*this)) CloseHandle(handle_of(*this));
  SetLastError(cause);
}

File File::open(const std::string& path) {
  return checked(uses_stdin(path) ? windows::duplicate(handle_of(Stream::kInput), "stdin")
                                  : windows::open_existing(path, GENERIC_READ),
                 Errc::kUnreadable);
}

File File::open_regular(const std::string& path) {
  if (!windows::device_type(path)) {
    File file = checked(windows::open_existing(path, GENERIC_READ), Errc::kUnreadable);
    if (file.status().is_regular()) return file;
  }
  throw Error(Errc::kUnreadable, path + ": not a regular file");
}

File File::open_for_writing(const std::string& path) {
  const bool is_stdout = names_stdout(path);
  const std::optional<Stream> stream = is_stdout ? Stream::kOutput : windows::stream_named(path);
  return checked(stream ? windows::duplicate(handle_of(*stream), is_stdout ? "stdout" : path)
                        : windows::open_existing(path, GENERIC_WRITE),
                 Errc::kWriteFailed);
}

FileStatus File::status() const {
  if (const std::optional<FileStatus> status = windows::examine(handle_of(*this))) return *status;
  throw system_failure(Errc::kUnreadable, name_, "cannot examine");
}

size_t File::read(MutableBytes out) const {
  size_t filled = 0;
  while (filled < out.size()) {
    DWORD count = 0;
    if (!ReadFile(handle_of(*this), &out[filled], size_for_call(out.size() - filled), &count, nullptr)) {
      if (GetLastError() == ERROR_BROKEN_PIPE) break;
      if (GetLastError() == ERROR_MORE_DATA) {
        filled += count;
        continue;
      }
      if (status().is_directory())
        throw system_failure(Errc::kUnreadable, name_, "cannot read",
                             make_error_code(std::errc::is_a_directory));
      throw system_failure(Errc::kUnreadable, name_, "cannot read");
    }
    if (count == 0 && !is_live_pipe(handle_of(*this))) break;
    filled += count;
  }
  return filled;
}

void File::write(ByteView bytes) const {
  if (DWORD mode = 0; !bytes.empty() && GetConsoleMode(handle_of(*this), &mode))
    return write_to_console(*this, bytes);
  while (!bytes.empty()) {
    DWORD count = 0;
    SetLastError(ERROR_DISK_FULL);  // For a write that succeeds without taking anything.
    if (!WriteFile(handle_of(*this), bytes.data(), size_for_call(bytes.size()), &count, nullptr) ||
        count == 0)
      throw write_failure(name_);
    bytes = bytes.subspan(count);
  }
}

void File::rewind() const {
  SetLastError(ERROR_SEEK_ON_DEVICE);  // Seeking in a pipe may report success.
  if (GetFileType(handle_of(*this)) != FILE_TYPE_DISK ||
      !SetFilePointerEx(handle_of(*this), {}, nullptr, FILE_BEGIN)) {
    throw system_failure(Errc::kUnreadable, name_, "cannot read");
  }
}

void File::close() {
  HANDLE handle = handle_of(*this);
  native_ = -1;
  if (!CloseHandle(handle)) throw write_failure(name_);
}

}  // namespace pqsig
