#include "schemes/table.h"

namespace pqsig {

SchemeTable emle_table() { return {}; }

}  // namespace pqsig
