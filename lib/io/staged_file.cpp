#include "io/staged_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>

#include "base/paths.h"

namespace pqsig {
namespace {

Error write_failure(const std::string& path) {
  return system_failure(Errc::kWriteFailed, path, "cannot write");
}

Error already_exists(const std::string& path) {
  return {Errc::kExists, path + ": already exists", Remedy::kChooseOrForceKeyName};
}

int open_folder(const std::string& folder) {
  return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// A replacement keeps the old file's owner, and a public one its mode. Both are best effort: only root
// can give a file away, and some file systems have no modes.
void inherit_attributes(const File& file, const std::string& target, Access access) {
  const std::optional<FileStatus> old = status_of_name(target);
  if (!old || !old->is_regular()) return;
  if (access == Access::kPublic) {
    fchmod(file.descriptor(), old->permissions & 0666);
  } else if (const auto folder = status_of(folder_of(target)); !folder || folder->anyone_can_write()) {
    return;  // Anyone could have planted the old file, and must not be handed a secret.
  }
  [[maybe_unused]] const int result = fchown(file.descriptor(), old->owner, old->group);
}

}  // namespace

StagedFile::StagedFile(std::string target, ByteView content, Access access) : target_(std::move(target)) {
  static std::atomic<unsigned> counter{0};
  int descriptor = -1;
  do {
    const std::string name = ".pqsig-" + std::to_string(getpid()) + "-" + std::to_string(counter++) + ".tmp";
    temporary_ = join_path(folder_of(target_), name);
    descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      access == Access::kOwnerOnly ? 0600 : 0666);
  } while (descriptor < 0 && errno == EEXIST);
  if (descriptor < 0) throw write_failure(target_);

  try {
    File file(descriptor, target_);
    inherit_attributes(file, target_, access);
    file.write(content);
    if (!platform::flush(descriptor)) throw write_failure(target_);
    file.close();
  } catch (...) {
    unlink(temporary_.c_str());
    throw;
  }
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::install_replacing() {
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw write_failure(target_);
  temporary_.clear();
  flush_folder();
}

void StagedFile::install_new() {
  // Some file systems lack the exclusive rename, and others lack hard links.
  if (platform::rename_exclusively(temporary_, target_)) {
    temporary_.clear();
  } else if ((errno != EINVAL && errno != ENOSYS) || link(temporary_.c_str(), target_.c_str()) != 0) {
    throw errno == EEXIST ? already_exists(target_) : write_failure(target_);
  }
  flush_folder();
}

// Makes the rename durable. A drop folder cannot be opened, and some file systems cannot flush one.
void StagedFile::flush_folder() const {
  const File folder(open_folder(folder_of(target_)), target_);
  if (folder.descriptor() >= 0 && !platform::flush(folder.descriptor()) && errno != EINVAL) {
    throw write_failure(target_);
  }
}

File lock_folder(const std::string& folder) {
  File lock(open_folder(folder), folder);
  while (lock.descriptor() < 0 || flock(lock.descriptor(), LOCK_EX) != 0) {
    if (lock.descriptor() < 0 || errno != EINTR)
      throw system_failure(Errc::kWriteFailed, folder, "cannot lock");
  }
  return lock;
}

void create_private_folder(const std::string& folder) {
  if (name_exists(folder)) return;
  if (const std::string parent = folder_of(folder); parent != folder) create_private_folder(parent);
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) throw write_failure(folder);
}

FilePair::FilePair(const std::string& base, const char* secret_suffix, const char* public_suffix,
                   IfExists if_exists)
    : secret_path_(base + secret_suffix),
      public_path_(base + public_suffix),
      force_(if_exists == IfExists::kReplace) {
  const std::string name = base.substr(base.rfind('/') + 1);
  if (base == "-" || name.empty() || name == "." || name == "..") {
    throw Error(Errc::kUsage, "'" + base + "' cannot be the start of two file names", Remedy::kGiveKeyName);
  }
  for (const std::string& path : {secret_path_, public_path_}) {
    if (!name_exists(path)) continue;
    if (!force_) throw already_exists(path);
    if (const auto status = status_of(path); status && !status->is_regular()) {
      throw Error(Errc::kExists, path + ": exists, and is not a regular file", Remedy::kChooseKeyName);
    }
  }
}

void FilePair::write(ByteView secret, ByteView public_part) const {
  StagedFile secret_file(secret_path_, secret, Access::kOwnerOnly);
  StagedFile public_file(public_path_, public_part, Access::kPublic);
  if (force_) {
    // A public key can be derived again, so it is the one to go missing if the process dies here.
    const File lock = lock_folder(folder_of(secret_path_));
    if (unlink(public_path_.c_str()) != 0 && errno != ENOENT) throw write_failure(public_path_);
    secret_file.install_replacing();
    public_file.install_replacing();
    return;
  }
  secret_file.install_new();
  try {
    public_file.install_new();
  } catch (const Error& error) {
    if (error.code() == Errc::kExists) unlink(secret_path_.c_str());
    throw;
  }
}

}  // namespace pqsig
