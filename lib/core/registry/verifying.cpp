// The table is copied at compile time, so that only the verifiers of schemes that are fit for use are linked.
#include <algorithm>

#include "pqsig/registry.h"
#include "registry/names.h"
#include "registry/table.h"

namespace pqsig {
namespace {

bool never() { return false; }

template <class Result, class... Arguments>
Result left_out(Arguments... /*arguments*/) {
  throw Error(Errc::kUnavailableScheme,
              "this program can only verify, and only with schemes that are fit for use");
}

constexpr Scheme verifier_of(Scheme scheme) {
  scheme.dimensions = {};
  scheme.generate = left_out;
  scheme.load_signer = left_out;
  if (!is_insecure(scheme.status)) return scheme;
  scheme.available = never;
  scheme.load_verifier = left_out;
  return scheme;
}

constexpr auto kVerifiers = [] {
  std::array<Scheme, 2 * kBuiltInSchemes.size()> schemes{};
  size_t count = 0;
  for (const TableEntry& row : kBuiltInSchemes) {
    schemes[count++] = verifier_of(*row.scheme);
    if (has_hybrid(*row.scheme)) schemes[count++] = verifier_of(*row.hybrid);
  }
  return schemes;
}();

}  // namespace

const Scheme* find_verifying_scheme(std::string_view name) {
  const auto is_named = [&](const Scheme& scheme) { return scheme.name == name; };
  const auto found = std::find_if(kVerifiers.begin(), kVerifiers.end(), is_named);
  return name.empty() || found == kVerifiers.end() ? nullptr : &*found;
}

}  // namespace pqsig
