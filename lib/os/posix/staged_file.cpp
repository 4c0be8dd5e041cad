#include "os/posix/staged_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>

#include "os/posix/calls.h"
#include "os/posix/private.h"

namespace pqsig {
namespace posix {
namespace {

constexpr unsigned kOwnerOnly = S_IRUSR | S_IWUSR;
constexpr unsigned kEveryone = 0666;

// As for cp. With an access list, the group's bits are a mask and no grant.
unsigned permissions_of_copy(const std::string& source) {
  const std::string path = source == "-" ? "/dev/stdin" : source;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return kEveryone;
  return status.st_mode & (S_IRWXU | S_IRWXO | (posix::access_list_of(path).empty() ? S_IRWXG : 0));
}

Access access_given_by(unsigned permissions) {
  return (permissions & (S_IRWXG | S_IRWXO)) == 0 ? Access::kOwnerOnly : Access::kPublic;
}

// `access` is what the file has in the end, which may be more than it starts with.
int create_exclusively(const std::string& path, unsigned permissions, Access access) {
  if (access == Access::kOwnerOnly) return create_private_file(path, permissions);
  return open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
}

// Sets `name` to that of the new file.
File create_temporary(const std::string& beside, const std::string& shown, unsigned permissions,
                      Access access, std::string& name) {
  int descriptor = -1;
  const auto created = claim_temporary_name(beside, [&](const std::string& path) {
    descriptor = create_exclusively(path, permissions, access);
    return descriptor >= 0;
  });
  if (!created) throw write_failure(shown);
  name = *created;
  return {descriptor, shown};
}

// For systems that cannot make a file without a name.
File create_and_unlink(const std::string& beside, const std::string& shown) {
  const posix::Uninterrupted while_named;
  std::string name;
  File file = create_temporary(beside, shown, kOwnerOnly, Access::kOwnerOnly, name);
  if (unlink(name.c_str()) != 0) throw write_failure(shown);
  return file;
}

}  // namespace

std::optional<std::string> claim_temporary_name(const std::string& target,
                                                const std::function<bool(const std::string&)>& claim) {
  static std::atomic<unsigned> counter{0};
  while (true) {
    std::string name = join_path(folder_of(target), kTemporaryPrefix);
    name.append(std::to_string(getpid()))
        .append("-")
        .append(std::to_string(counter++))
        .append(kTemporarySuffix);
    if (claim(name)) return name;
    if (errno != EEXIST) return std::nullopt;
  }
}

UnnamedFile::UnnamedFile(std::string target, Access access, unsigned permissions)
    : target_(std::move(target)),
      access_(access),
      permissions_(permissions),
      file_(posix::open_unnamed(folder_of(target_), permissions), target_) {
  linkable_ = descriptor_of(file_) >= 0;
  if (linkable_) {
    inherit_attributes(file_);
  } else {
    file_ = create_and_unlink(target_, target_);
  }
}

UnnamedFile::UnnamedFile(std::string target, ByteView content, Access access)
    : UnnamedFile(std::move(target), access, access == Access::kOwnerOnly ? kOwnerOnly : kEveryone) {
  file_.write(content);
  flush();
}

UnnamedFile::UnnamedFile(std::string target, const std::string& source)
    : UnnamedFile(std::move(target), Access::kPublic, permissions_of_copy(source)) {
  struct stat made {};
  if (fstat(descriptor_of(file_), &made) != 0) throw write_failure(target_);
  if (fchmod(descriptor_of(file_), kOwnerOnly) == 0) held_back_ = made.st_mode & ~S_IFMT;
}

// A replacement keeps the old file's owner, and a public one also its mode and access list. Only root can
// give a file away, and some file systems have no modes; what cannot be kept is dropped, so access never
// widens.
void UnnamedFile::inherit_attributes(const File& file) const {
  struct stat old {};
  if (lstat(target_.c_str(), &old) != 0 || !S_ISREG(old.st_mode)) return;
  const int descriptor = descriptor_of(file);
  if (access_ == Access::kOwnerOnly) {
    // In a folder where anyone can write, the old file's owner may have planted it to be handed a secret.
    struct stat folder {};
    if (stat(folder_of(target_).c_str(), &folder) != 0 || (folder.st_mode & S_IWOTH) != 0) return;
  }
  const bool has_group =
      fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, geteuid(), old.st_gid) == 0;
  if (access_ == Access::kOwnerOnly) return;
  const bool has_list = has_group && posix::set_access_list(descriptor, posix::access_list_of(target_));
  const unsigned group = has_list && (permissions_ & S_IRGRP) != 0 ? S_IRWXG : 0;
  const unsigned others = (permissions_ & S_IROTH) != 0 ? S_IRWXO : 0;
  fchmod(descriptor, old.st_mode & (S_IRWXU | group | others));
}

UnnamedFile::~UnnamedFile() { drop_temporary(); }

void UnnamedFile::drop_temporary() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
  while_named_.reset();
}

void UnnamedFile::flush() const {
  if (held_back_ && fchmod(descriptor_of(file_), *held_back_) != 0) throw write_failure(target_);
  if (linkable_ && !posix::flush(descriptor_of(file_))) throw write_failure(target_);
}

void UnnamedFile::prepare() {
  if (!temporary_.empty()) return;
  while_named_.emplace();
  if (!linkable_) return copy_to_temporary();
  const auto linked = claim_temporary_name(
      target_, [&](const std::string& path) { return posix::link_unnamed(descriptor_of(file_), path); });
  if (linked) {
    temporary_ = *linked;
  } else if (posix::was_unsupported()) {
    copy_to_temporary();
  } else {
    throw write_failure(target_);
  }
}

void UnnamedFile::copy_to_temporary() {
  // Whoever opened it before it was narrowed could go on reading.
  const std::optional<FileStatus> old = status_of_name(target_);
  File copy = create_temporary(target_, target_, old && old->is_regular() ? kOwnerOnly : permissions_,
                               access_given_by(permissions_), temporary_);
  inherit_attributes(copy);
  file_.copy_to(copy);
  if (!posix::flush(descriptor_of(copy))) throw write_failure(target_);
  copy.close();
}

void UnnamedFile::replace() {
  prepare();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw write_failure(target_);
  temporary_.clear();
  drop_temporary();
}

// Some file systems lack the exclusive rename, and some of those also lack hard links. There the name is
// taken by an empty file first.
bool UnnamedFile::rename_exclusively() {
  if (posix::rename_exclusively(temporary_, target_)) return true;
  if (!posix::was_unsupported()) return false;
  if (link(temporary_.c_str(), target_.c_str()) == 0) return true;
  if (!posix::was_unsupported()) return false;
  if (File(create_exclusively(target_, permissions_, access_), target_).native() < 0) return false;
  if (std::rename(temporary_.c_str(), target_.c_str()) == 0) return true;
  const int cause = errno;
  unlink(target_.c_str());
  errno = cause;
  return false;
}

bool UnnamedFile::create() {
  bool created = linkable_ && posix::link_unnamed(descriptor_of(file_), target_);
  if (!created && (!linkable_ || posix::was_unsupported())) {
    prepare();
    created = rename_exclusively();
  }
  if (!created && errno != EEXIST) throw write_failure(target_);
  drop_temporary();
  return created;
}

}  // namespace posix

std::unique_ptr<StagedFile> StagedFile::with_content(const std::string& target, ByteView content,
                                                     Access access) {
  return std::make_unique<posix::UnnamedFile>(target, content, access);
}

std::unique_ptr<StagedFile> StagedFile::for_copy(const std::string& target, const std::string& source) {
  return std::make_unique<posix::UnnamedFile>(target, source);
}

File open_scratch_file(const std::string& folder, const std::string& shown) {
  const int descriptor = posix::open_unnamed(folder, posix::kOwnerOnly);
  return descriptor >= 0 ? File(descriptor, shown)
                         : posix::create_and_unlink(join_path(folder, "scratch"), shown);
}

// A drop folder cannot be opened.
void flush_folder_of(const std::string& path) {
  const File folder(open(folder_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), path);
  if (descriptor_of(folder) >= 0 && !posix::flush(descriptor_of(folder))) throw write_failure(path);
}

void remove_file(const std::string& path) {
  if (unlink(path.c_str()) != 0) throw system_failure(Errc::kWriteFailed, path, "cannot remove");
  flush_folder_of(path);
}

void create_private_folder(const std::string& folder) {
  if (name_exists(folder)) return;
  if (const std::string parent = folder_of(folder); parent != folder) create_private_folder(parent);
  if (!posix::create_private_directory(folder) && errno != EEXIST) throw write_failure(folder);
}

}  // namespace pqsig
