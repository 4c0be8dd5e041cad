#include "schemes/table.h"

namespace pqsig {

SchemeTable mq_table() { return {}; }

}  // namespace pqsig
