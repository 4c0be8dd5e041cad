#include "os/windows/staged_file.h"

#include <cstring>
#include <set>

namespace pqsig {
namespace windows {
namespace {

enum class Fate { kDeleted, kKept };

// Unlike FILE_FLAG_DELETE_ON_CLOSE, this mark can be taken back.
bool set_fate(HANDLE file, Fate fate) {
  FILE_DISPOSITION_INFO disposition{fate == Fate::kDeleted};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

// The staged files that must be marked before they are closed. Guarded by the interruption mutex.
std::set<HANDLE>& unmarked_files() {
  static auto* const files = new std::set<HANDLE>;  // The handler may run while the process exits.
  return *files;
}

File create_temporary(const std::string& beside, const std::string& shown, const Security& security,
                      DWORD flags) {
  const std::string name = std::string(kTemporaryPrefix).append(random_name()).append(kTemporarySuffix);
  const std::wstring path = system_path(join_path(folder_of(beside), name));
  SECURITY_ATTRIBUTES attributes = security.attributes();
  File file = adopt(CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE | DELETE, /*dwShareMode=*/0,
                                &attributes, CREATE_NEW, flags, nullptr),
                    shown);
  if (!is_open(file)) throw write_failure(shown);
  return file;
}

// A public replacement keeps the old file's access list. If that cannot be read, access must not widen.
Security security_for(const std::string& target, Access access) {
  if (access == Access::kOwnerOnly) return Security::owner_only();
  const std::optional<FileStatus> old = status_of_name(target);
  if (!old) return was_not_found() ? Security() : Security::owner_only();
  return old->is_regular() ? Security::of(target).value_or(Security::owner_only()) : Security();
}

// Two access lists cannot be intersected, so a copy is private unless its source is open to all.
Access access_for_copy(const std::string& source) {
  const std::string path = source == "-" ? stream_path(Stream::kInput) : source;
  const std::optional<FileStatus> status = status_of(path);
  if (status && !status->is_regular()) return Access::kPublic;
  const std::optional<Security> security = Security::of(path);
  return security && security->lets_every_user_read() ? Access::kPublic : Access::kOwnerOnly;
}

bool rename_open_file(const File& file, const std::wstring& target, IfExists if_exists) {
  const size_t name_bytes = target.size() * sizeof(wchar_t);
  Bytes request(sizeof(FILE_RENAME_INFO) + name_bytes);
  auto* header = reinterpret_cast<FILE_RENAME_INFO*>(request.data());
  header->ReplaceIfExists = if_exists == IfExists::kReplace;
  header->FileNameLength = static_cast<DWORD>(name_bytes);
  std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], target.data(), name_bytes);
  return SetFileInformationByHandle(handle_of(file), FileRenameInfo, header,
                                    static_cast<DWORD>(request.size()));
}

}  // namespace

void doom_staged_files() {
  const std::lock_guard lock(interruption_mutex());
  for (HANDLE file : unmarked_files()) set_fate(file, Fate::kDeleted);
}

DoomedFile::DoomedFile(const std::string& target, Access access, Drive (*find_drive)(HANDLE))
    : target_(target) {
  if (const std::optional<std::string> reason = why_impossible(last_component(target)))
    throw Error(Errc::kWriteFailed, target + ": cannot write: " + *reason, "choose another name");
  const Security security = security_for(target, access);
  const std::lock_guard until_doomed(interruption_mutex());
  file_ = create_temporary(target, target, security, FILE_ATTRIBUTE_NORMAL);
  is_marked_ = find_drive(handle_of(file_)) == Drive::kLocal && set_fate(handle_of(file_), Fate::kDeleted);
  if (!is_marked_) unmarked_files().insert(handle_of(file_));
}

DoomedFile::~DoomedFile() {
  const DWORD cause = GetLastError();
  const std::lock_guard lock(interruption_mutex());
  if (unmarked_files().erase(handle_of(file_)) != 0) set_fate(handle_of(file_), Fate::kDeleted);
  SetLastError(cause);
}

DoomedFile::DoomedFile(const std::string& target, ByteView content, Access access)
    : DoomedFile(target, access) {
  file_.write(content);
  flush();
}

void DoomedFile::flush() const {
  if (!FlushFileBuffers(handle_of(file_))) throw write_failure(target_);
}

bool DoomedFile::install(IfExists if_exists) {
  const std::wstring target = system_path(target_);
  const auto attempt = [&] {
    const std::lock_guard while_unmarked(interruption_mutex());
    if (is_marked_ && !set_fate(handle_of(file_), Fate::kKept)) return false;
    if (rename_open_file(file_, target, if_exists)) {
      unmarked_files().erase(handle_of(file_));
      return true;
    }
    const DWORD cause = GetLastError();
    if (is_marked_ && set_fate(handle_of(file_), Fate::kDeleted)) SetLastError(cause);
    return false;
  };
  // Access is denied for as long as anyone has the old file open.
  if (!retry_while_held(attempt, ERROR_ACCESS_DENIED)) return false;
  flush();  // Of the new name.
  file_.close();
  return true;
}

void DoomedFile::replace() {
  if (install(IfExists::kReplace)) return;
  if (GetLastError() != ERROR_ACCESS_DENIED) throw write_failure(target_);
  throw Error(Errc::kWriteFailed, target_ + ": cannot replace: access is denied",
              "close any program that has it open, and check its permissions and that it is not read-only");
}

bool DoomedFile::create() {
  if (install(IfExists::kRefuse)) return true;
  if (GetLastError() == ERROR_ALREADY_EXISTS || GetLastError() == ERROR_FILE_EXISTS) return false;
  throw write_failure(target_);
}

}  // namespace windows

std::unique_ptr<StagedFile> StagedFile::with_content(const std::string& target, ByteView content,
                                                     Access access) {
  return std::make_unique<windows::DoomedFile>(target, content, access);
}

std::unique_ptr<StagedFile> StagedFile::for_copy(const std::string& target, const std::string& source) {
  return std::make_unique<windows::DoomedFile>(target, windows::access_for_copy(source));
}

File open_scratch_file(const std::string& folder, const std::string& shown) {
  return windows::create_temporary(join_path(folder, "scratch"), shown, windows::Security::owner_only(),
                                   FILE_FLAG_DELETE_ON_CLOSE);
}

// Windows makes a rename durable through the file's own handle, which install() has flushed.
void flush_folder_of(const std::string& /*path*/) {}

void remove_file(const std::string& path) {
  const std::wstring name = windows::system_path(path);
  if (!windows::retry_while_held([&] { return DeleteFileW(name.c_str()); }))
    throw system_failure(Errc::kWriteFailed, path, "cannot remove");
}

}  // namespace pqsig
