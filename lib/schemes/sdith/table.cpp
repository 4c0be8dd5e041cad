#include "schemes/table.h"

#include "pqsig/schemes/sdith.h"

namespace pqsig {

SchemeTable sdith_table() {
  static constexpr std::array kTable{entry<Sdith3Fast>(), entry<Sdith3Short>()};
  return kTable;
}

}  // namespace pqsig
