#include "io/file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/paths.h"

namespace pqsig {
namespace {

Advice advice_for(int error, Errc code) {
  switch (error) {
    case ENOENT:
    case ENOTDIR:
      return code == Errc::kWriteFailed ? "create the folder first" : "check the path";
    case EACCES:
    case EPERM:
      return "check the permissions of the file and its folder";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return "free some space, or write elsewhere";
    case EROFS:
      return Remedy::kChooseWritableOutput;
    case EISDIR:
      return "name a file, not a folder";
    case EBUSY:
      return "a file that is mounted by itself, as in a container, cannot be replaced; mount its folder";
    case ENXIO:
    case ENOTCONN:
      return "if this stands for stdin, stdout or stderr, check that the stream is open";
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

}  // namespace

Error system_failure(Errc code, const std::string& path, const char* action) {
  const int error = errno;
  return {code, path + ": " + action + ": " + std::generic_category().message(error),
          advice_for(error, code)};
}

std::optional<FileStatus> status_of(const std::string& path) {
  return platform::status(AT_FDCWD, path, platform::Links::kFollow);
}

std::optional<FileStatus> status_of_name(const std::string& path) {
  return platform::status(AT_FDCWD, path, platform::Links::kKeep);
}

bool name_exists(const std::string& path) { return status_of_name(path).has_value(); }

bool is_directory(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return path != "-" && status && status->is_directory();
}

std::string resolve_output(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (realpath(path.c_str(), resolved.data()) != nullptr) return resolved.data();
  if (!path.empty() && path.back() != '/' && realpath(folder_of(path).c_str(), resolved.data()) != nullptr) {
    return join_path(resolved.data(), last_component(path));
  }
  throw system_failure(Errc::kWriteFailed, path, "cannot write");
}

Stamp::Stamp(const FileStatus& status)
    : inode(status.id.second),
      size(status.size),
      modified_ns(status.modified_ns),
      changed_ns(status.changed_ns) {}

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

File File::duplicate(int descriptor, const std::string& name) {
  return checked(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), name, Errc::kUnreadable);
}

File File::open(const std::string& path) {
  if (path == "-") return duplicate(STDIN_FILENO, "stdin");
  return checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY), path, Errc::kUnreadable);
}

File File::open_regular(const std::string& path) {
  File file =
      checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK), path, Errc::kUnreadable);
  if (!file.status().is_regular()) throw Error(Errc::kUnreadable, path + ": not a regular file");
  return file;
}

File File::open_for_writing(const std::string& path) {
  if (names_stdout(path)) {
    return checked(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "stdout", Errc::kWriteFailed);
  }
  return checked(::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY), path, Errc::kWriteFailed);
}

FileStatus File::status() const {
  if (const std::optional<FileStatus> status = platform::status(descriptor_)) return *status;
  throw system_failure(Errc::kUnreadable, name_, "cannot examine");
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
  const auto check_size = [&](uint64_t size) { with_source(name_, [&] { limit.check(size); }); };
  const FileStatus known = status();
  const uint64_t expected = known.is_regular() ? known.size : 4095;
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

void File::rewind() const {
  if (lseek(descriptor_, 0, SEEK_SET) != 0) throw system_failure(Errc::kUnreadable, name_, "cannot read");
}

void File::for_each_piece(const std::function<void(ByteView)>& visit) const {
  rewind();
  constexpr size_t kStepBytes = size_t{256} << 10;
  SecretBytes buffer(std::min<uint64_t>(kStepBytes, status().size + 1));
  while (const size_t count = read(buffer)) visit(ByteView(buffer).first(count));
}

void File::copy_to(const File& destination) const {
  for_each_piece([&](ByteView piece) { destination.write(piece); });
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) {
    throw system_failure(Errc::kWriteFailed, name_, "cannot write");
  }
}

}  // namespace pqsig
