#pragma once

#include <functional>
#include <string>

#include "io/file.h"

namespace pqsig {

// Visits every name in an open folder but "." and "..", in no fixed order. A link is not a folder.
void for_each_name(const File& folder,
                   const std::function<void(const std::string& name, bool is_folder)>& visit);

// Does not follow a link.
FileStatus status_inside(const File& folder, const std::string& name);

}  // namespace pqsig
