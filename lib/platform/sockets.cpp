#include "platform/sockets.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

namespace pqsig::platform {
namespace {

#ifdef __APPLE__
constexpr int kSocketFlags = 0;
constexpr int kSendFlags = 0;

bool finish_setup(int descriptor) {
  const int on = 1;
  return fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
         setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on) == 0;
}
#else
constexpr int kSocketFlags = SOCK_CLOEXEC;
constexpr int kSendFlags = MSG_NOSIGNAL;

bool finish_setup(int /*descriptor*/) { return true; }
#endif

}  // namespace

int connect_local(const std::string& path, std::chrono::milliseconds patience) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (path.empty() || path.size() >= sizeof address.sun_path) {
    errno = path.empty() ? ENOENT : ENAMETOOLONG;
    return -1;
  }
  path.copy(address.sun_path, path.size());
  const auto seconds = std::chrono::floor<std::chrono::seconds>(patience);
  timeval limit{};
  limit.tv_sec = static_cast<time_t>(seconds.count());
  limit.tv_usec = static_cast<suseconds_t>(std::chrono::microseconds(patience - seconds).count());

  const int descriptor = socket(AF_UNIX, SOCK_STREAM | kSocketFlags, 0);
  if (descriptor < 0) return -1;
  if (finish_setup(descriptor) &&
      setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) == 0 &&
      connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    return descriptor;
  }
  const int error = errno;
  close(descriptor);
  errno = error;
  return -1;
}

bool send_all(int descriptor, const void* data, size_t size) {
  for (size_t sent = 0; sent < size;) {
    const ssize_t count = send(descriptor, static_cast<const char*>(data) + sent, size - sent, kSendFlags);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) sent += static_cast<size_t>(count);
  }
  return true;
}

}  // namespace pqsig::platform
