#include "verdict/listing.h"

#include "base/buffer.h"
#include "base/strings.h"
#include "verdict/judge.h"

namespace pqsig {
namespace {

// The content that would match this statement. It has no name of its own.
Content content_of(const Statement& statement) {
  Content content;
  content.directory = statement.directory;
  content.hashes.add(statement.hash);
  content.digests = copy_of(statement.digest);
  for (const Entry& entry : statement.entries)
    content.nodes.push_back({std::string(entry.path), copy_of(entry.value), entry.type});
  return content;
}

void list(const Statement& statement, const Demands& demands, SignedChecksums& listing) {
  listing.list.hash = statement.hash;
  for (const Entry& entry : statement.entries) {
    if (entry.type == EntryType::kFile) {
      listing.list.files.push_back({std::string(entry.path), copy_of(entry.value)});
    } else {
      listing.list.links.push_back({std::string(entry.path), std::string(as_text(entry.value))});
    }
  }
  if (statement.directory) return;
  // The statement only gives the digest, and its own block may have failed. The name is one that passed.
  std::string name = demands.origin.suggested_name;
  for (const Endorsement& signer : listing.result.signers) {
    if (!signer.name.empty()) name = signer.name;
  }
  if (name.empty()) throw Error(Errc::kUsage, "the signature names no file", "save it as NAME.pqsig");
  listing.list.files.push_back({name, copy_of(statement.digest)});
}

}  // namespace

SignedChecksums judge_listing(const Claims& claims, const Demands& demands) {
  SignedChecksums furthest;
  if (claims.in_force().empty()) furthest.result = judge(claims, {}, demands, /*threads=*/1);
  for (const AuthenticClaim& claim : claims.in_force()) {
    const Statement& statement = claim.statement();
    VerifyResult result =
        judge(claims.comparable_with(statement), content_of(statement), demands, /*threads=*/1);
    if (result.reason > furthest.result.reason) furthest.result = std::move(result);
    if (!furthest.result.ok()) continue;
    list(statement, demands, furthest);
    break;
  }
  return furthest;
}

}  // namespace pqsig
