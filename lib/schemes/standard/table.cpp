#include "schemes/table.h"

#include "pqsig/schemes/standard.h"

namespace pqsig {

SchemeTable standard_table() {
  static constexpr std::array kTable{
      entry<MlDsa44>(),            //
      entry<MlDsa65>(),            //
      entry<MlDsa87>(),            //
      entry<SlhDsaSha2_128s>(),    //
      entry<SlhDsaSha2_128f>(),    //
      entry<SshMlDsa44Ed25519>(),  //
      entry<Ed25519>(),
  };
  return kTable;
}

}  // namespace pqsig
