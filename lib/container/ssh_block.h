// Making an SSH signature, and what that format cannot say.
#pragma once

#include "container/content.h"
#include "openssh/signature.h"
#include "pqsig/sign.h"

namespace pqsig {

// Errc::kUsage: "an SSH signature has no WHAT".
Error ssh_lacks(const std::string& what);

// Each throws Errc::kUsage for what the format cannot honour.
void require_fit_for_ssh(const SignOptions& options, const OutputOptions& output);
void require_file_for_ssh(const std::string& path, bool is_directory);

// The whole of a file that holds this one signature, in either format.
SecretBytes signature_text(SignatureFormat format, ByteView body);

// Signs a file's digest, and verifies the result.
Bytes make_ssh_body(const PublicKey& key, const Signer& signer, const ssh::Terms& terms,
                    const Content& content, unsigned threads);

}  // namespace pqsig
