// Signing files, directories and streams. Every signature is verified before it is returned or written.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "pqsig/error.h"
#include "pqsig/hashing.h"
#include "pqsig/keys.h"
#include "pqsig/signature_format.h"

namespace pqsig {

struct TrustPolicy;

// Times are seconds since 1970.
struct SignOptions : ReadOptions {
  std::string comment;              // Signed and shown.
  std::string context;              // Signed; the verifier must give the same.
  std::optional<std::string> name;  // Default: the path's own. A stream needs this, or any_name.
  bool any_name = false;            // Sign no name, so that the signature fits every one.
  std::optional<Hash> hash;         // Default: the scheme's default_hash().
  std::optional<uint64_t> created;  // Default: now. More than a day ahead is Errc::kUsage.
  std::optional<uint64_t> expires;  // The last second at which the signature is good. Default: never.
  bool allow_insecure = false;      // Permit weak and broken schemes.
  bool with_secret_keys = false;    // Permit content that holds a secret key, but never the signer's.
  // Signs a release under this policy: with its context, and only with a key that would count.
  const TrustPolicy* policy = nullptr;
  // An SSH signature goes to PATH.sig, with the context as its namespace ("file" if empty) and sha512 as its
  // default hash. It records no time. A directory, or another option that it cannot honour, is Errc::kUsage.
  SignatureFormat format = SignatureFormat::kPqsig;
};

struct OutputOptions {
  std::string path;  // Default: PATH.pqsig. May be a link, a device, a pipe, or "-" for stdout.
  // By default a signature replaces this key's earlier one and those of other content. Other keys' signatures
  // that still match stay. This key's own of the same content in another context is Errc::kConflict.
  // With `append`, that one stays too, and another key's signature of other content is Errc::kConflict.
  bool append = false;
  bool force = false;  // Replace whatever the file holds, or with `append`, add to whatever it holds.
  std::vector<std::string> preserve;  // Other inputs, such as a policy, never to replace.
  std::vector<std::string> secrets;   // Files, such as a passphrase's, never to replace or sign.
};

struct SignResult {
  std::string path;
  std::string signature_path;
  std::vector<std::string> warnings;
  std::vector<std::string> dropped;  // The keys that lost a signature which the new one does not renew.
  std::optional<Error> error;        // Only sign_paths sets it; the others throw.
};

// Returns the armored signature of the rest of `input`.
std::string sign_stream(const SecretKey& key, std::istream& input, const SignOptions& options = {});

// Signs a file, a directory, or standard input ("-"), and writes the signature atomically.
SignResult sign_path(const SecretKey& key, const std::string& path, const SignOptions& options = {},
                     const OutputOptions& output = {});

// One result for each path, in order, except that among several paths a *.pqsig file is skipped, and so is
// one that options.exclude matches. Throws only if the options themselves are at fault.
std::vector<SignResult> sign_paths(const SecretKey& key, const std::vector<std::string>& paths,
                                   const SignOptions& options = {}, const OutputOptions& output = {});

// Signs a file that is elsewhere. Needs options.hash and options.name; writes NAME.pqsig by default.
SignResult sign_digest(const SecretKey& key, ByteView digest, const SignOptions& options,
                       const OutputOptions& output = {});

// What sign_paths would refuse before reading anything, so that a front end can say so before it asks for a
// passphrase. It throws as sign_paths does, and each result has only its paths and any error.
std::vector<SignResult> check_paths_to_sign(const std::vector<std::string>& paths,
                                            const SignOptions& options = {},
                                            const OutputOptions& output = {});

// The four signing functions again, for a key that is held elsewhere, such as in an agent or a key management
// service. Whatever `signer` returns must verify under `key`. It is called from several threads at once,
// unless options.threads is 1.
std::string sign_stream(const PublicKey& key, const Signer& signer, std::istream& input,
                        const SignOptions& options = {});
SignResult sign_path(const PublicKey& key, const Signer& signer, const std::string& path,
                     const SignOptions& options = {}, const OutputOptions& output = {});
std::vector<SignResult> sign_paths(const PublicKey& key, const Signer& signer,
                                   const std::vector<std::string>& paths, const SignOptions& options = {},
                                   const OutputOptions& output = {});
SignResult sign_digest(const PublicKey& key, const Signer& signer, ByteView digest,
                       const SignOptions& options, const OutputOptions& output = {});

}  // namespace pqsig
