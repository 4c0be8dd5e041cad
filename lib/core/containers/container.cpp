#include "containers/container.h"

#include "base/hints.h"

namespace pqsig {
namespace {

struct Use {
  bool is_used;
  Container::Feature feature;
  const char* what;
};

void require_features(const Container& container, std::initializer_list<Use> uses) {
  for (const Use& use : uses) {
    if (!use.is_used || container.carries(use.feature)) continue;
    throw Error(Errc::kUsage, std::string(container.noun) + " has no " + use.what, hint::kChooseOwnFormat);
  }
}

bool has_tree_rules(const ReadOptions& options) {
  return !options.exclude.empty() || options.follow_links || options.outside_links;
}

}  // namespace

ArmoredFile Container::read(ByteView file) const {
  file_limit.check(file.size());
  return {file, BlockType::kSignature, foreign_title};
}

SecretBytes Container::make_block(const PublicKey& key, const Signer& signer, Statement statement,
                                  unsigned threads) const {
  SecretBytes block = sign(format, key, signer, statement, threads);
  statement.entries = std::vector<Entry>();  // Frees them, because the check lists them again.
  const ArmoredFile written = read(block);
  require_own_signature_valid(
      open(parse(written.blocks().at(0).body), key, statement.digest, threads).has_value());
  return block;
}

void Container::require_fit(const SignOptions& options, const OutputOptions& output) const {
  require_features(*this, {{options.name.has_value(), kName, "name"},
                           {!options.comment.empty(), kComment, "comment"},
                           {options.expires.has_value(), kTimes, "expiry"},
                           {options.hash && is_tree(*options.hash), kTreeHash, "hash but sha256 or sha512"},
                           {has_tree_rules(options), kDirectory, "list of a directory"},
                           {output.append, kCoSigners, "room for another in its file"}});
}

void Container::require_fit(const VerifyOptions& options) const {
  require_features(*this,
                   {{options.name || options.tree_name, kName, "name"},
                    {options.at || options.not_before, kTimes, "time or expiry"},
                    {has_tree_rules(options) || options.ignore_missing, kDirectory, "list of a directory"}});
}

void Container::require_fit_for_directory(const std::string& path) const {
  with_source(path, [&] { require_features(*this, {{true, kDirectory, "list of a directory"}}); });
}

std::optional<AuthenticClaim> AuthenticClaim::check(const Container& container, const UnverifiedClaim& claim,
                                                    const PublicKey& key, ByteView digest, unsigned threads) {
  std::optional<Statement> statement = container.open(claim, key, digest, threads);
  if (!statement) return std::nullopt;
  return AuthenticClaim(key, std::move(*statement));
}

void require_own_signature_valid(bool valid) {
  if (valid) return;
  throw Error(Errc::kInternal, "the new signature did not verify, so it was discarded",
              "if the signer holds the matching secret key, this is faulty hardware or a bug in pqsig");
}

}  // namespace pqsig
