#include "os/posix/private.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/acl.h>

#include <type_traits>

#include "base/handle.h"
#include "os/paths.h"
#endif

namespace pqsig::posix {
namespace {

constexpr int kCreateExclusively = O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC;

#ifdef __APPLE__
// On Linux the mode limits what an inherited access list grants, but on macOS the list outranks the mode. It
// must be refused at creation: whoever had opened the file before the list was removed could go on reading.
using Security = Handle<std::remove_pointer_t<filesec_t>, filesec_free>;

// The mode, and an empty list that inherits nothing. Null on failure.
Security without_inheritance(mode_t mode) {
  acl_t list = acl_init(0);
  const Handle<void, acl_free> free_list(list);
  Security security(filesec_init());
  acl_flagset_t flags = nullptr;
  if (list == nullptr || !security || acl_get_flagset_np(list, &flags) != 0) return nullptr;
  if (acl_add_flag_np(flags, ACL_FLAG_NO_INHERIT) != 0) return nullptr;
  if (filesec_set_property(security.get(), FILESEC_ACL, &list) != 0) return nullptr;
  if (filesec_set_property(security.get(), FILESEC_MODE, &mode) != 0) return nullptr;
  return security;
}

// A volume without access lists, such as exFAT, may refuse a request that holds one.
bool may_inherit(const std::string& path) {
  return pathconf(folder_of(path).c_str(), _PC_EXTENDED_SECURITY_NP) != 0;
}
#endif

}  // namespace

int create_private_file(const std::string& path, unsigned permissions) {
#ifdef __APPLE__
  if (may_inherit(path)) {
    const Security security = without_inheritance(static_cast<mode_t>(permissions));
    return security ? openx_np(path.c_str(), kCreateExclusively, security.get()) : -1;
  }
#endif
  return open(path.c_str(), kCreateExclusively, permissions);
}

bool create_private_directory(const std::string& path) {
#ifdef __APPLE__
  if (may_inherit(path)) {
    const Security security = without_inheritance(S_IRWXU);
    return security && mkdirx_np(path.c_str(), security.get()) == 0;
  }
#endif
  return mkdir(path.c_str(), S_IRWXU) == 0;
}

}  // namespace pqsig::posix
