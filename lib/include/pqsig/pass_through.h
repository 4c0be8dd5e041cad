// Verifying content on its way to somewhere else. Exactly the bytes that were hashed come out, and only once
// the result is ok(); otherwise not one byte does. Meanwhile they wait in a private file that has no name, so
// memory stays constant.
//
// A failed write, as on a full disk, throws Errc::kWriteFailed. Whatever is wrong with the content or its
// signature is reported in the result.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "pqsig/verify.h"

namespace pqsig {

struct CopyTarget {
  // A file, which is replaced in one step; or a device, a pipe or "-" for standard output, for which the
  // content waits in the folder for temporary files.
  std::string path;
  // Files that may not be replaced, beside the content, its signature, the trusted keys and any secret key.
  std::vector<std::string> preserve = {};
};

// `path` is a file, or "-" for standard input.
VerifyResult verify_and_copy(const TrustedKeys& keys, const std::string& path, const CopyTarget& target,
                             const VerifyOptions& options = {});

VerifyResult verify_and_copy(const TrustedKeys& keys, std::istream& input, ByteView signature,
                             std::ostream& output, const VerifyOptions& options = {});

}  // namespace pqsig
