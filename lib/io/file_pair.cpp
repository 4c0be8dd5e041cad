#include "io/file_pair.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/paths.h"
#include "io/lock.h"

namespace pqsig {
namespace {

// A file that is about to be replaced, kept under a temporary name until the change is complete.
class OldFile {
 public:
  explicit OldFile(std::string path) : path_(std::move(path)), existed_(name_exists(path_)) {}
  OldFile(const OldFile&) = delete;
  OldFile& operator=(const OldFile&) = delete;
  ~OldFile() {
    if (kept_) unlink(kept_->c_str());
  }

  // The file stays in place. Without hard links it is not kept.
  void keep() {
    if (!existed_) return;
    kept_ = claim_temporary_name(path_, [&](const std::string& name) {
      return linkat(AT_FDCWD, path_.c_str(), AT_FDCWD, name.c_str(), 0) == 0;
    });
    if (!kept_ && !platform::was_unsupported()) throw write_failure(path_);
  }

  void move_aside() {
    if (!existed_) return;
    kept_ = claim_temporary_name(
        path_, [&](const std::string& name) { return std::rename(path_.c_str(), name.c_str()) == 0; });
    if (!kept_) throw write_failure(path_);
  }

  bool restore() {
    if (!existed_) return unlink(path_.c_str()) == 0 || errno == ENOENT;
    return kept_ && std::rename(kept_->c_str(), path_.c_str()) == 0;
  }

 private:
  std::string path_;
  bool existed_;
  std::optional<std::string> kept_;
};

}  // namespace

FilePair::FilePair(const std::string& base, const char* secret_suffix, const char* public_suffix,
                   IfExists if_exists)
    : secret_path_(base + secret_suffix), public_path_(base + public_suffix), if_exists_(if_exists) {
  const std::string name = base.substr(base.rfind('/') + 1);
  if (base == "-" || name.empty() || name == "." || name == "..") {
    throw Error(Errc::kUsage, "'" + base + "' cannot be the start of two file names", Remedy::kGiveKeyName);
  }
  if (!status_of(folder_of(base))) throw write_failure(secret_path_);
  for (const std::string& path : {secret_path_, public_path_}) {
    if (!name_exists(path)) continue;
    if (if_exists == IfExists::kRefuse) throw already_exists(path);
    if (const auto status = status_of(path); status && !status->is_regular()) {
      throw Error(Errc::kExists, path + ": exists, and is not a regular file", Remedy::kChooseKeyName);
    }
  }
}

void FilePair::write(ByteView secret, ByteView public_part) const {
  const File lock = if_exists_ == IfExists::kReplace ? lock_folder(folder_of(secret_path_)) : File();
  const platform::Uninterrupted both_or_neither;
  StagedFile secret_file(secret_path_, secret, Access::kOwnerOnly);
  StagedFile public_file(public_path_, public_part, Access::kPublic);
  if (if_exists_ == IfExists::kReplace) return replace(secret_file, public_file);
  create(secret_file, public_file);
}

void FilePair::create(StagedFile& secret, StagedFile& public_part) const {
  if (!secret.create()) throw already_exists(secret_path_);
  bool has_public = false;
  try {
    has_public = public_part.create();
    if (!has_public) throw already_exists(public_path_);
    flush_folder_of(secret_path_);
  } catch (const Error&) {
    if (!has_public || unlink(public_path_.c_str()) == 0) unlink(secret_path_.c_str());
    throw;
  }
}

void FilePair::replace(StagedFile& secret, StagedFile& public_part) const {
  secret.prepare();
  public_part.prepare();
  OldFile old_secret(secret_path_);
  OldFile old_public(public_path_);
  old_secret.keep();
  // A public key can be derived again, so it is the one to go missing if the process is killed here.
  old_public.move_aside();
  bool secret_replaced = false;
  try {
    secret.replace();
    secret_replaced = true;
    public_part.replace();
    flush_folder_of(secret_path_);
  } catch (const Error&) {
    if (secret_replaced) unlink(public_path_.c_str());
    if (!secret_replaced || old_secret.restore()) old_public.restore();
    throw;
  }
}

}  // namespace pqsig
