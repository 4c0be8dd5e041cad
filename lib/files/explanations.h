// What the files around a failure add to its words. Each function returns text, so none can change a verdict.
#pragma once

#include <string>

#include "encoding/foreign.h"
#include "verdict/claims.h"
#include "verdict/explanations.h"

namespace pqsig {

// `found` is what the content looked like at its start.
Explanation explain_download(const VerifyResult& failed, const Claims& claims, const Foreign& found);

Explanation explain_path(const VerifyResult& failed, const Demands& demands);

}  // namespace pqsig
