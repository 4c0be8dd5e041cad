#pragma once

#include <functional>
#include <string>

#include "io/file.h"

namespace pqsig {

// Visits every name in an open folder but "." and "..", in no fixed order.
void for_each_name(const File& folder, const std::function<void(const std::string&)>& visit);

}  // namespace pqsig
