#include "schemes/table.h"

namespace pqsig {

SchemeTable pqsigrm_table() { return {}; }

}  // namespace pqsig
