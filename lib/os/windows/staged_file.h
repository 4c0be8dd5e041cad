#pragma once

#include "os/windows/security.h"
#include "os/writing.h"

namespace pqsig::windows {

// On a local drive it is marked for deletion until the moment of its rename, so it goes with the process
// however that ends. A remote drive allows nothing but closing a marked file. There it is marked only when it
// is given up or Ctrl-C is pressed, and a kill leaves it behind.
class DoomedFile final : public StagedFile {
 public:
  // The tests replace `find_drive`, since Wine has no remote drive.
  DoomedFile(const std::string& target, Access access, Drive (*find_drive)(HANDLE) = drive_of);
  DoomedFile(const std::string& target, ByteView content, Access access);
  DoomedFile(const DoomedFile&) = delete;
  DoomedFile& operator=(const DoomedFile&) = delete;
  ~DoomedFile() override;

  const File& file() const override { return file_; }
  void flush() const override;
  void replace() override;
  bool create() override;

 private:
  bool install(IfExists if_exists);

  std::string target_;
  File file_;
  bool is_marked_ = false;
};

}  // namespace pqsig::windows
