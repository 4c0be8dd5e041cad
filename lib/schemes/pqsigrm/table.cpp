#include "schemes/table.h"

#include <array>

#include "pqsig/schemes/pqsigrm.h"

namespace pqsig {

SchemeTable pqsigrm_table() {
  static constexpr std::array kTable{
      entry<PqsigRm612>(),
      entry<PqsigRm613>(),
  };
  return kTable;
}

}  // namespace pqsig
