// Preloaded into pqsig, to break it at a chosen moment.
//
//   FAULT_KILL_AT=N    die at the Nth call that changes the disk; a write is half done first
//   FAULT_FAIL_AT=N    fail that call as a full disk would
//   FAULT_FILE=PATH FAULT_ON_READ=COMMAND    run COMMAND after the first read from PATH
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <functional>
#include <string>

namespace {

template <class Result, class... Arguments>
Result call_real(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

bool is_set_to(const char* variable, int number) {
  const char* value = std::getenv(variable);
  return value != nullptr && value == std::to_string(number);
}

// Counts a call, and returns whether it is to fail.
bool fails_now(const std::function<void()>& before_death) {
  static std::atomic<int> calls{0};
  const int number = ++calls;
  if (is_set_to("FAULT_KILL_AT", number)) {
    before_death();
    std::_Exit(137);  // As SIGKILL would: nothing is cleaned up.
  }
  if (!is_set_to("FAULT_FAIL_AT", number)) return false;
  errno = ENOSPC;
  return true;
}

template <class... Arguments>
int change_disk(const char* name, Arguments... arguments) {
  return fails_now([] {}) ? -1 : call_real<int>(name, arguments...);
}

}  // namespace

// Named through assembler labels, so that they do not clash with the C library's declarations.
int faulty_fsync(int descriptor) __asm__("fsync");
int faulty_unlink(const char* path) __asm__("unlink");
int faulty_rename(const char* from, const char* to) __asm__("rename");
int faulty_renameat2(int source, const char* from, int target, const char* to,
                     unsigned flags) __asm__("renameat2");
ssize_t faulty_write(int descriptor, const void* data, size_t size) __asm__("write");
ssize_t faulty_read(int descriptor, void* data, size_t size) __asm__("read");

int faulty_fsync(int descriptor) { return change_disk("fsync", descriptor); }
int faulty_unlink(const char* path) { return change_disk("unlink", path); }
int faulty_rename(const char* from, const char* to) { return change_disk("rename", from, to); }

int faulty_renameat2(int source, const char* from, int target, const char* to, unsigned flags) {
  return change_disk("renameat2", source, from, target, to, flags);
}

ssize_t faulty_write(int descriptor, const void* data, size_t size) {
  const auto write_some = [&](size_t count) { return call_real<ssize_t>("write", descriptor, data, count); };
  struct stat status {};
  const bool on_disk = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  return on_disk && fails_now([&] { write_some(size / 2); }) ? -1 : write_some(size);
}

ssize_t faulty_read(int descriptor, void* data, size_t size) {
  static std::atomic<bool> done{false};
  const auto count = call_real<ssize_t>("read", descriptor, data, size);
  const char* path = std::getenv("FAULT_FILE");
  const char* command = std::getenv("FAULT_ON_READ");
  struct stat wanted {};
  struct stat actual {};
  if (path != nullptr && command != nullptr && stat(path, &wanted) == 0 && fstat(descriptor, &actual) == 0 &&
      wanted.st_ino == actual.st_ino && !done.exchange(true)) {
    if (unsetenv("LD_PRELOAD") != 0 || std::system(command) != 0) std::abort();
  }
  return count;
}
