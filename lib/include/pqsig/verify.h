// Verifying files, directories and streams. Whatever is wrong with the content or its signature is
// reported in the result. These functions throw only for bad options or an empty set of keys.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "pqsig/error.h"
#include "pqsig/hashing.h"
#include "pqsig/signature_format.h"
#include "pqsig/trust.h"

namespace pqsig {

// In the order checked.
enum class Reason {
  kUnreadable,
  kNoSignature,
  kRevokedPolicy,
  kExpiredPolicy,
  kMalformedSignature,
  kUnknownKey,
  kRevokedKey,
  kInsecureScheme,
  kUnavailableScheme,
  kBadSignature,
  kWrongContext,
  kRetiredKey,
  kExpired,
  kTooOld,
  kFutureDated,
  kNotListed,
  kModified,
  kOutsideLink,
  kWrongName,
  kMalformedList,  // A revocation list names the signer only inside a comment.
  kBelowThreshold,
  kRejectedUpdate,  // A version of a policy does not follow from the trusted one.
  kOk,
};

// The stable word that JSON output carries, such as "bad-signature".
std::string_view to_string(Reason reason);

// Whether the check could not be made, through the caller's own set-up. The command then exits with 2.
bool is_callers_fault(Reason reason);

// Times are seconds since 1970.
struct VerifyOptions : ReadOptions {
  std::string signature_path;  // For every path. Default: PATH.pqsig.
  std::string context;         // Must equal the signer's. A policy has its own, and its own threshold.
  // The name expected, or the entry of a directory's signature. A stream needs this, or any_name.
  std::optional<std::string> name;
  bool any_name = false;                 // Waive the name check.
  std::optional<uint64_t> at;            // When to judge expiry. Default: now.
  std::optional<size_t> threshold = {};  // Default: 1. See TrustedKeys::count_holders.
  bool allow_insecure = false;           // Permit weak and broken schemes.
  // The name of a directory's signature, for the tree or one entry.
  std::optional<std::string> tree_name = {};
  bool ignore_missing = false;  // A directory passes with only some of its files, if it has any.
  // The only format accepted. For SSH signatures, see SignOptions::format.
  SignatureFormat format = SignatureFormat::kPqsig;
  std::optional<uint64_t> not_before = {};  // An older signature fails.
};

// A signature that passed every check.
struct Endorsement {
  Fingerprint fingerprint{};
  std::string scheme;
  std::optional<uint64_t> created;  // An SSH signature has no time.
  std::optional<uint64_t> expires;
  std::string comment;
  std::string name;
  std::string entry;          // For a file checked against a directory's signature: the entry compared.
  bool name_checked = false;  // Whether another name would have failed.
  std::string key_file = {};  // See TrustedKeys::file_of.
  std::string holder = {};    // As a policy names them.
};

// Its strings hold bytes from files and file names: escape them before printing.
struct [[nodiscard]] VerifyResult {
  std::string path;
  Reason reason = Reason::kUnreadable;
  std::string message;
  std::string hint;
  std::vector<Endorsement> signers;

  bool directory = false;
  std::vector<std::string> modified;
  std::vector<std::string> missing;  // With ignore_missing, these may stand in a result that is ok().
  std::vector<std::string> added;
  size_t excluded = 0;  // Paths that a pattern matched; a folder counts as one.
  size_t checked = 0;   // The entries that are present and as signed.

  std::vector<std::string> warnings;  // What the caller waived, in a result that is ok().

  bool ok() const { return reason == Reason::kOk; }
};

// Checks the rest of `input` against an armored signature.
VerifyResult verify_stream(const TrustedKeys& keys, std::istream& input, ByteView signature,
                           const VerifyOptions& options = {});

// Checks a file, a directory, or standard input ("-").
VerifyResult verify_path(const TrustedKeys& keys, const std::string& path, const VerifyOptions& options = {});

// One result for each path, in order. Without options.signature_path, a path is skipped if it is the
// signature of one that is checked.
[[nodiscard]] std::vector<VerifyResult> verify_paths(const TrustedKeys& keys,
                                                     const std::vector<std::string>& paths,
                                                     const VerifyOptions& options = {});

}  // namespace pqsig
