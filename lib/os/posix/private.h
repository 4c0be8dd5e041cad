// Creating what only its owner may open. A failure is -1 or false, with errno set.
#pragma once

#include <string>

namespace pqsig::posix {

// Each fails with EEXIST if the name is taken. `permissions` are for the owner alone.
int create_private_file(const std::string& path, unsigned permissions);
bool create_private_directory(const std::string& path);

}  // namespace pqsig::posix
