#include "io/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/context.h"

namespace pqsig {
namespace {

const char* hint_for(int error, bool writing) {
  switch (error) {
    case ENOENT:
    case ENOTDIR:
      return writing ? "create the folder first" : "check the path";
    case EACCES:
    case EPERM:
      return "check the permissions of the file and its folder";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "free some space, or write elsewhere";
    case EROFS:
      return "write elsewhere, with -o";
    case EISDIR:
      return "name a file, not a folder";
    case EPIPE:
      return "the program that reads this output ended early";
    default:
      return "";
  }
}

File checked(int descriptor, const std::string& name, Errc code) {
  if (descriptor < 0) throw system_failure(code, name, "cannot open");
  return {descriptor, name};
}

// Whether a failed read or write should be tried again. An inherited descriptor may be non-blocking.
bool wait_to_retry(int descriptor, short event) {
  if (errno == EINTR) return true;
  pollfd request{descriptor, event, 0};
  return errno == EAGAIN && (poll(&request, 1, -1) >= 0 || errno == EINTR);
}

uint64_t nanoseconds(const timespec& time) {
  return static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + static_cast<uint64_t>(time.tv_nsec);
}

}  // namespace

Error system_failure(Errc code, const std::string& path, const char* action) {
  const int error = errno;
  return {code, path + ": " + action + ": " + std::generic_category().message(error),
          hint_for(error, code == Errc::kWriteFailed)};
}

std::optional<FileStatus> status_of(const std::string& path) {
  FileStatus status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return status;
}

bool name_exists(const std::string& path) {
  FileStatus status{};
  return lstat(path.c_str(), &status) == 0;
}

bool is_directory(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return path != "-" && status && S_ISDIR(status->st_mode);
}

bool is_exposed(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  if (!status || !S_ISREG(status->st_mode) || (status->st_mode & (S_IRGRP | S_IROTH)) == 0) return false;
  struct statvfs mount {};
  return statvfs(path.c_str(), &mount) != 0 || (mount.f_flag & ST_RDONLY) == 0;
}

Stamp::Stamp(const FileStatus& status)
    : inode(status.st_ino),
      size(static_cast<uint64_t>(status.st_size)),
      modified_ns(nanoseconds(status.st_mtim)),
      changed_ns(nanoseconds(status.st_ctim)) {}

bool Stamp::operator==(const Stamp& other) const {
  return inode == other.inode && size == other.size && modified_ns == other.modified_ns &&
         changed_ns == other.changed_ns;
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  name_.swap(other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open(const std::string& path) {
  if (path == "-") return checked(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "stdin", Errc::kUnreadable);
  return checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY), path, Errc::kUnreadable);
}

File File::open_regular(const std::string& path) {
  File file =
      checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK), path, Errc::kUnreadable);
  if (!S_ISREG(file.status().st_mode)) throw Error(Errc::kUnreadable, path + ": not a regular file");
  return file;
}

File File::open_for_writing(const std::string& path) {
  if (names_stdout(path)) {
    return checked(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "stdout", Errc::kWriteFailed);
  }
  return checked(::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY), path, Errc::kWriteFailed);
}

FileStatus File::status() const {
  FileStatus status{};
  if (fstat(descriptor_, &status) != 0) throw system_failure(Errc::kUnreadable, name_, "cannot examine");
  return status;
}

size_t File::read(MutableBytes out) const {
  size_t filled = 0;
  while (filled < out.size()) {
    const ssize_t count = ::read(descriptor_, out.data() + filled, out.size() - filled);
    if (count == 0) break;
    if (count > 0) {
      filled += static_cast<size_t>(count);
    } else if (!wait_to_retry(descriptor_, POLLIN)) {
      throw system_failure(Errc::kUnreadable, name_, "cannot read");
    }
  }
  return filled;
}

SecretBytes File::read_start(size_t most) const {
  SecretBytes content(most);
  content.resize(read(content));
  return content;
}

SecretBytes File::read_all(const Limit& limit) const {
  const auto check_size = [&](uint64_t size) { naming(name_, [&] { limit.check(size); }); };
  const FileStatus known = status();
  const uint64_t expected = S_ISREG(known.st_mode) ? static_cast<uint64_t>(known.st_size) : 4095;
  check_size(expected);
  SecretBytes content(expected + 1);
  size_t filled = read(content);
  while (filled == content.size()) {
    check_size(filled);
    const size_t grown = filled > limit.most / 8 ? limit.most + 1 : 4 * filled;
    content.reserve(grown);  // Exactly; resize alone might double.
    content.resize(grown);
    filled += read(MutableBytes(content).subspan(filled));
  }
  content.resize(filled);
  return content;
}

void File::write(ByteView bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count > 0) {
      bytes = bytes.subspan(static_cast<size_t>(count));
      continue;
    }
    if (count == 0) errno = ENOSPC;
    if (!wait_to_retry(descriptor_, POLLOUT)) throw system_failure(Errc::kWriteFailed, name_, "cannot write");
  }
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) {
    throw system_failure(Errc::kWriteFailed, name_, "cannot write");
  }
}

bool uses_stdin(const std::string& path) {
  if (path == "-" || path == "/dev/stdin" || path == "/dev/fd/0" || path == "/proc/self/fd/0") return true;
  FileStatus input{};
  if (fstat(STDIN_FILENO, &input) != 0 || !S_ISFIFO(input.st_mode)) return false;
  const std::optional<FileStatus> status = status_of(path);
  return status && file_id(*status) == file_id(input);
}

bool names_stdout(const std::string& path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

}  // namespace pqsig
