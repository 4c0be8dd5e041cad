// What must not be signed, because what is signed is about to be published.
#pragma once

#include "content/content.h"
#include "os/file.h"
#include "pqsig/checksums.h"

namespace pqsig {

// Throws Errc::kSecretInContent if the file is the signer's secret key in any form, one of output.secrets, or
// a leftover temporary file; and without options.with_secret_keys, if it shows any secret key of pqsig.
// `start` is the first of its content.
class SecretScreen {
 public:
  SecretScreen(const PublicKey& signer, const SignOptions& options, const OutputOptions& output);
  void operator()(const File& file, ByteView start) const;

 private:
  Fingerprint signer_;
  Bytes signers_body_start_;  // Of its secret key's file, up to the fingerprint.
  bool takes_other_keys_;
  std::vector<FileId> secret_files_;
};

// The same, as far as names and digests can show it.
void require_no_listed_secret(const ChecksumList& list, const OutputOptions& output);

// Whether a pattern matches one of the paths to sign: its name, or the path as it was typed.
bool is_excluded_path(const std::string& path, const std::vector<std::string>& patterns);

// Throws for a tree with a link that leaves it, or a pattern that misses its mark. Returns the warnings.
// `output_file` is the signature's resolved path, and `skipped` has the paths beside the tree that are
// excluded.
std::vector<std::string> check_tree_to_sign(const Content& tree, const SignOptions& options,
                                            const std::string& output_file,
                                            const std::vector<std::string>& skipped);

}  // namespace pqsig
