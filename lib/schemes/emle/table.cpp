#include "schemes/table.h"

#include <array>

#include "pqsig/schemes/emle.h"

namespace pqsig {

SchemeTable emle_table() {
  static constexpr std::array kTable{
      entry<Emle1>(),
      entry<Emle3>(),
      entry<Emle5>(),
  };
  return kTable;
}

}  // namespace pqsig
