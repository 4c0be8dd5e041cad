#include "support/folder.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "support/support.h"

namespace pqsig::test {

namespace fs = std::filesystem;

Folder::Folder() : root_(fs::temp_directory_path() / "pqsig-test-XXXXXX") {
  if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make " + root_);
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Folder::write(const std::string& name, std::string_view content) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  if (!(std::ofstream(path(name), std::ios::binary) << content << std::flush)) {
    throw std::runtime_error("cannot write " + name);
  }
  return path(name);
}

std::string Folder::read(const std::string& name) const { return read_text(path(name)); }

bool Folder::exists(const std::string& name) const { return fs::exists(fs::symlink_status(path(name))); }

}  // namespace pqsig::test
