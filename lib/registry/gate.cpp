#include "registry/gate.h"

#include "base/strings.h"
#include "pqsig/error.h"
#include "pqsig/registry.h"
#include "schemes/hybrid.h"

namespace pqsig {

std::string describe_status(const SchemeInfo& scheme) {
  const std::string note = " (" + std::string(scheme.note) + ")";
  if (scheme.status == Status::kBroken) return "broken: there is a published attack" + note;
  if (scheme.status == Status::kWeak) return "weak: it has under 112 bits of security" + note;
  std::string words = scheme.status == Status::kStandard
                          ? "standard: standardised, and run by OpenSSL"
                          : "research: no known practical attack, but not standardised or audited";
  if (detail::hybrid::is_hybrid(scheme.name)) words += "; a forger must also break Ed25519";
  if (!scheme.post_quantum) words += "; not post-quantum";
  return words;
}

void require_permitted(const SchemeInfo& scheme, bool allow_insecure) {
  if (allow_insecure || !is_insecure(scheme.status)) return;
  throw Error(Errc::kInsecureScheme, std::string(scheme.name) + " is " + describe_status(scheme),
              "use the default scheme, or pass --allow-insecure to study this one");
}

const Scheme& scheme_in_file(std::string_view name) {
  const Scheme* scheme = find_scheme(name);
  if (scheme != nullptr && scheme->name == name) return *scheme;
  throw Error(Errc::kUnavailableScheme, "this pqsig does not have the scheme " + in_quotes(name),
              "upgrade pqsig");
}

}  // namespace pqsig
