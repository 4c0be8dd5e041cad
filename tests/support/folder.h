#pragma once

#include <string>
#include <string_view>

namespace pqsig::test {

// A temporary folder that is removed with all it holds. Names are relative to it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::string path(const std::string& name = "") const { return root_ + "/" + name; }
  // Creates the parent folders too, and returns the path.
  std::string write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const;

 private:
  std::string root_;
};

}  // namespace pqsig::test
