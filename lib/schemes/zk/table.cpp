#include "schemes/table.h"

#include "pqsig/schemes/zk.h"

namespace pqsig {

SchemeTable zk_table() {
  static constexpr std::array kTable{
      entry<Stern1>(),
      entry<Stern3>(),
      entry<Stern5>(),
      entry<Cve1>(),
      entry<Cve3>(),
      entry<Cve5>(),
      entry<Jkpt1>(),
      entry<Veron1>(),
      entry<SternN1024>(),
      entry<JkptN1024>(),
      entry<CveN230>(),
      entry<SternN620>(),
      entry<JkptN620>(),
      entry<CveN144W54>(),
      entry<SternN768>(),
      entry<ZkVariant<SternN768, ZkMatrix::kQuasiCyclic>>(),
      entry<ZkVariant<SternN768, ZkMatrix::kQuasiDyadic>>(),
      entry<ZkVariant<SternN768, ZkMatrix::kRandom, ZkHash::kRfsb>>(),
      entry<ZkVariant<SternN768, ZkMatrix::kQuasiCyclic, ZkHash::kRfsb>>(),
      entry<ZkVariant<SternN768, ZkMatrix::kQuasiDyadic, ZkHash::kRfsb>>(),
      entry<VeronN768>(),
      entry<ZkVariant<VeronN768, ZkMatrix::kQuasiCyclic>>(),
      entry<ZkVariant<VeronN768, ZkMatrix::kQuasiDyadic>>(),
      entry<ZkVariant<VeronN768, ZkMatrix::kRandom, ZkHash::kRfsb>>(),
      entry<ZkVariant<VeronN768, ZkMatrix::kQuasiCyclic, ZkHash::kRfsb>>(),
      entry<ZkVariant<VeronN768, ZkMatrix::kQuasiDyadic, ZkHash::kRfsb>>(),
      entry<CveN144>(),
      entry<ZkVariant<CveN144, ZkMatrix::kQuasiCyclic>>(),
      entry<ZkVariant<CveN144, ZkMatrix::kQuasiDyadic>>(),
      entry<ZkVariant<CveN144, ZkMatrix::kRandom, ZkHash::kRfsb>>(),
      entry<ZkVariant<CveN144, ZkMatrix::kQuasiCyclic, ZkHash::kRfsb>>(),
      entry<ZkVariant<CveN144, ZkMatrix::kQuasiDyadic, ZkHash::kRfsb>>(),
  };
  return kTable;
}

}  // namespace pqsig
