#include "schemes/table.h"

#include "pqsig/schemes/mq.h"

namespace pqsig {

SchemeTable mq_table() {
  static constexpr std::array kTable{
      entry<UovIp>(),                //
      entry<UovIii>(),               //
      entry<UovV>(),                 //
      entry<Uov80>(),                //
      entry<Rainbow80>(),            //
      entry<Rainbow100>(),           //
      entry<CirculantRainbow80>(),   //
      entry<CirculantRainbow100>(),  //
      entry<MbRainbow80>(),          //
      entry<MbRainbow100>(),         //
      entry<NtRainbow80>(),          //
      entry<NtRainbow100>(),
  };
  return kTable;
}

}  // namespace pqsig
