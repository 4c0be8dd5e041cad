#include "io/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/handle.h"
#include "base/paths.h"

namespace pqsig {

FileStatus status_inside(const File& folder, const std::string& name) {
  if (const auto status = platform::status(folder.descriptor(), name, platform::Links::kKeep)) return *status;
  throw system_failure(Errc::kUnreadable, join_path(folder.name(), name), "cannot examine");
}

void for_each_name(const File& folder,
                   const std::function<void(const std::string& name, bool is_folder)>& visit) {
  const auto failure = [&] { return system_failure(Errc::kUnreadable, folder.name(), "cannot list"); };
  // A descriptor of its own, because the listing moves its position and then closes it.
  const int descriptor = openat(folder.descriptor(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) throw failure();
  const Handle<DIR, closedir> listing(fdopendir(descriptor));
  if (!listing) {
    const File unused(descriptor, folder.name());
    throw failure();
  }
  while (true) {
    errno = 0;
    const dirent* entry = readdir(listing.get());
    if (entry == nullptr) break;
    const std::string name = entry->d_name;
    if (name == "." || name == "..") continue;
    visit(name,
          entry->d_type == DT_UNKNOWN ? status_inside(folder, name).is_directory() : entry->d_type == DT_DIR);
  }
  if (errno != 0) throw failure();
}

}  // namespace pqsig
