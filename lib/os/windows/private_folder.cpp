#include <filesystem>

#include "os/windows/security.h"
#include "os/writing.h"

namespace pqsig {
namespace {

bool create_for_owner(const std::string& folder) {
  const windows::Security security = windows::Security::owner_only_folder();
  SECURITY_ATTRIBUTES attributes = security.attributes();
  return CreateDirectoryW(windows::system_path(folder).c_str(), &attributes);
}

}  // namespace

void create_private_folder(const std::string& folder) {
  if (name_exists(folder)) return;
  if (const std::string parent = folder_of(folder); parent != folder) create_private_folder(parent);
  if (!create_for_owner(folder) && GetLastError() != ERROR_ALREADY_EXISTS) throw write_failure(folder);
}

ScratchFolder::ScratchFolder() : path_(join_path(temporary_folder(), "pqsig-" + windows::random_name())) {
  if (!create_for_owner(path_)) throw write_failure(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(windows::system_path(path_), ignored);
}

}  // namespace pqsig
