#include "io/staged_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/paths.h"

namespace pqsig {
namespace {

unsigned permissions_for(Access access) { return access == Access::kOwnerOnly ? 0600 : 0666; }

int create_exclusively(const std::string& path, Access access) {
  return open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions_for(access));
}

// Sets `name` to that of the new file.
File create_temporary(const std::string& beside, const std::string& shown, Access access, std::string& name) {
  int descriptor = -1;
  const auto created = claim_temporary_name(beside, [&](const std::string& path) {
    descriptor = create_exclusively(path, access);
    return descriptor >= 0;
  });
  if (!created) throw write_failure(shown);
  name = *created;
  return {descriptor, shown};
}

// For systems that cannot make a file without a name.
File create_and_unlink(const std::string& beside, const std::string& shown) {
  const platform::Uninterrupted while_named;
  std::string name;
  File file = create_temporary(beside, shown, Access::kOwnerOnly, name);
  if (unlink(name.c_str()) != 0) throw write_failure(shown);
  return file;
}

// A replacement keeps the old file's owner, and a public one its mode. Both are best effort: only root
// can give a file away, and some file systems have no modes.
void inherit_attributes(const File& file, const std::string& target, Access access) {
  const std::optional<FileStatus> old = status_of_name(target);
  if (!old || !old->is_regular()) return;
  if (access == Access::kPublic) {
    fchmod(file.descriptor(), old->permissions & 0777);
  } else if (const auto folder = status_of(folder_of(target)); !folder || folder->anyone_can_write()) {
    return;  // Anyone could have planted the old file, and must not be handed a secret.
  }
  [[maybe_unused]] const int result = fchown(file.descriptor(), old->owner, old->group);
}

}  // namespace

Error write_failure(const std::string& path) {
  return system_failure(Errc::kWriteFailed, path, "cannot write");
}

Error already_exists(const std::string& path) {
  return {Errc::kExists, path + ": already exists", Remedy::kChooseOrForceKeyName};
}

std::optional<std::string> claim_temporary_name(const std::string& target,
                                                const std::function<bool(const std::string&)>& claim) {
  while (true) {
    std::string name = join_path(folder_of(target), new_temporary_name());
    if (claim(name)) return name;
    if (errno != EEXIST) return std::nullopt;
  }
}

File open_scratch_file(const std::string& folder, const std::string& shown) {
  const int descriptor = platform::open_unnamed(folder, permissions_for(Access::kOwnerOnly));
  return descriptor >= 0 ? File(descriptor, shown) : create_and_unlink(join_path(folder, "scratch"), shown);
}

StagedFile::StagedFile(std::string target, Access access)
    : target_(std::move(target)),
      access_(access),
      file_(platform::open_unnamed(folder_of(target_), permissions_for(access)), target_) {
  linkable_ = file_.descriptor() >= 0;
  if (linkable_) {
    inherit_attributes(file_, target_, access_);
  } else {
    file_ = create_and_unlink(target_, target_);
  }
}

StagedFile::StagedFile(std::string target, ByteView content, Access access)
    : StagedFile(std::move(target), access) {
  file_.write(content);
  flush();
}

StagedFile::~StagedFile() { drop_temporary(); }

void StagedFile::drop_temporary() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
  while_named_.reset();
}

void StagedFile::keep_private() {
  const unsigned permissions = file_.status().permissions;
  if (fchmod(file_.descriptor(), permissions_for(Access::kOwnerOnly)) == 0) final_permissions_ = permissions;
}

void StagedFile::flush() const {
  if (final_permissions_ && fchmod(file_.descriptor(), *final_permissions_) != 0)
    throw write_failure(target_);
  if (linkable_ && !platform::flush(file_.descriptor())) throw write_failure(target_);
}

void StagedFile::prepare() {
  if (!temporary_.empty()) return;
  while_named_.emplace();
  if (!linkable_) return copy_to_temporary();
  const auto linked = claim_temporary_name(
      target_, [&](const std::string& path) { return platform::link_unnamed(file_.descriptor(), path); });
  if (linked) {
    temporary_ = *linked;
  } else if (platform::was_unsupported()) {
    copy_to_temporary();
  } else {
    throw write_failure(target_);
  }
}

void StagedFile::copy_to_temporary() {
  File copy = create_temporary(target_, target_, access_, temporary_);
  inherit_attributes(copy, target_, access_);
  file_.copy_to(copy);
  if (!platform::flush(copy.descriptor())) throw write_failure(target_);
  copy.close();
}

void StagedFile::replace() {
  prepare();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw write_failure(target_);
  temporary_.clear();
  drop_temporary();
}

// Some file systems lack the exclusive rename, and some of those also lack hard links. There the name is
// taken by an empty file first.
bool StagedFile::rename_exclusively() {
  if (platform::rename_exclusively(temporary_, target_)) return true;
  if (!platform::was_unsupported()) return false;
  if (link(temporary_.c_str(), target_.c_str()) == 0) return true;
  if (!platform::was_unsupported()) return false;
  if (File(create_exclusively(target_, access_), target_).descriptor() < 0) return false;
  if (std::rename(temporary_.c_str(), target_.c_str()) == 0) return true;
  const int cause = errno;
  unlink(target_.c_str());
  errno = cause;
  return false;
}

bool StagedFile::create() {
  bool created = linkable_ && platform::link_unnamed(file_.descriptor(), target_);
  if (!created && (!linkable_ || platform::was_unsupported())) {
    prepare();
    created = rename_exclusively();
  }
  if (!created && errno != EEXIST) throw write_failure(target_);
  drop_temporary();
  return created;
}

void StagedFile::install_replacing() {
  replace();
  flush_folder_of(target_);
}

void StagedFile::install_new() {
  if (!create()) throw already_exists(target_);
  flush_folder_of(target_);
}

// A drop folder cannot be opened, and some file systems cannot flush one.
void flush_folder_of(const std::string& path) {
  const File folder(open(folder_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), path);
  if (folder.descriptor() >= 0 && !platform::flush(folder.descriptor()) && errno != EINVAL)
    throw write_failure(path);
}

void finish_pending_writes() noexcept { platform::await_uninterrupted_work(); }

void create_private_folder(const std::string& folder) {
  if (name_exists(folder)) return;
  if (const std::string parent = folder_of(folder); parent != folder) create_private_folder(parent);
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) throw write_failure(folder);
}

}  // namespace pqsig
