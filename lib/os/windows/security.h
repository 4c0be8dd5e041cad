// Who may open a file.
#pragma once

#include "os/windows/calls.h"

namespace pqsig::windows {

// The owner and access list that a file gets in the call that creates it.
class Security {
 public:
  // Whatever the folder passes on.
  Security() = default;
  // For this user alone, with nothing inherited.
  static Security owner_only();
  // The same for a folder, which also passes this on to whatever any program creates in it.
  static Security owner_only_folder();
  // The access list of an existing file. Empty if it cannot be read.
  static std::optional<Security> of(const std::string& path);

  // It points into this object.
  SECURITY_ATTRIBUTES attributes() const;

  // Apart from this user, administrators and the system, who can read anything.
  bool lets_others_read() const;
  bool lets_every_user_read() const;

 private:
  static Security for_owner(const wchar_t* entry_flags);

  Bytes descriptor_;
};

// Whether it belongs to this user, the administrators or the system.
bool has_trusted_owner(const File& object);

}  // namespace pqsig::windows
