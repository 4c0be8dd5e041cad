#include "verdict/counting.h"

#include <algorithm>

#include "base/strings.h"

namespace pqsig {
namespace {

const char* ask_another(const Container& container) {
  return container.carries(Container::kCoSigners)
             ? "ask another key holder to run 'pqsig sign --append'"
             : "get another key holder's signature, and join the files with cat";
}

std::optional<Failure> check_threshold(const std::vector<Fingerprint>& signers, const Demands& demands) {
  const size_t holders = demands.keys.count_holders(signers);
  const size_t needed = demands.options.threshold.value_or(1);
  if (holders >= needed) return std::nullopt;
  return Failure{
      Reason::kBelowThreshold,
      counted(holders, "independent key") + " signed it, of the " + std::to_string(needed) + " needed",
      holders < signers.size()
          ? "the keys of one file, label or variable count once, as do keys that share a half"
          : ask_another(demands.container)};
}

std::optional<Failure> check_quorums(const std::vector<Fingerprint>& signers, const TrustRules& rules,
                                     const Container& container) {
  std::set<std::string> holders;
  for (const Fingerprint& signer : signers) holders.insert(rules.holder_of.at(signer));
  std::string shortfalls;
  for (const Quorum& quorum : rules.quorums) {
    const auto have =
        static_cast<size_t>(std::count_if(holders.begin(), holders.end(), [&](const std::string& holder) {
          return std::find(quorum.of.begin(), quorum.of.end(), holder) != quorum.of.end();
        }));
    if (have >= quorum.any) continue;
    shortfalls += "the quorum of " + std::to_string(quorum.any) + " of " + some_of(quorum.of) + " has " +
                  std::to_string(have) + "; ";
  }
  if (shortfalls.empty()) return std::nullopt;
  return Failure{Reason::kBelowThreshold,
                 shortfalls + "signed by " + some_of(std::vector(holders.begin(), holders.end())),
                 ask_another(container)};
}

}  // namespace

std::optional<Failure> check_count(const std::vector<Fingerprint>& signers, const Demands& demands) {
  const std::optional<TrustRules>& rules = demands.keys.rules();
  return rules ? check_quorums(signers, *rules, demands.container) : check_threshold(signers, demands);
}

}  // namespace pqsig
