#include "schemes/table.h"

namespace pqsig {

SchemeTable zk_table() { return {}; }

}  // namespace pqsig
