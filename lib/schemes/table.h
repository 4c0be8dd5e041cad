// What each family hands to the registry. Tables are constant data: nothing runs at start-up.
#pragma once

#include "pqsig/scheme.h"
#include "pqsig/schemes/hybrid.h"

namespace pqsig {

struct TableEntry {
  const Scheme* scheme;
  const Scheme* hybrid;  // Null unless the scheme is post-quantum, fit for use and not a hybrid itself.
};

using SchemeTable = Span<const TableEntry>;

template <class Policy>
constexpr TableEntry entry() {
  if constexpr (Policy::kInfo.post_quantum && !Policy::kInfo.hybrid && !is_insecure(Policy::kInfo.status)) {
    return {&kScheme<Policy>, &kScheme<Hybrid<Policy>>};
  } else {
    return {&kScheme<Policy>, nullptr};
  }
}

// Each is defined in its family's table.cpp.
SchemeTable standard_table();
SchemeTable zk_table();
SchemeTable sdith_table();
SchemeTable mq_table();
SchemeTable pqsigrm_table();
SchemeTable emle_table();

}  // namespace pqsig
