// Signing from a list of hashes, and getting the hashes back out of a signature.
#pragma once

#include <string>
#include <vector>

#include "pqsig/sign.h"
#include "pqsig/verify.h"

namespace pqsig {

struct Checksum {
  std::string path;
  Bytes digest;
};

struct SymbolicLink {
  std::string path;
  std::string target;
};

struct ChecksumList {
  // The lines "HEX  NAME", "HEX *NAME" and "SHA256 (NAME) = HEX" of sha256sum, and those of sha512sum. No
  // line may name `own_path`, where the list is kept. Throws Errc::kMalformedList, with the line's number.
  static ChecksumList parse(ByteView file, std::string_view own_path = {});
  // For sha256sum -c or sha512sum -c. Throws Errc::kUsage for what they would not check: a tree hash, a link,
  // or no file at all.
  std::string encode() const;

  Hash hash = Hash::kSha256;
  std::vector<Checksum> files;           // In rising byte order of path.
  std::vector<SymbolicLink> links = {};  // Only a signature has any.
};

// "-" is standard input.
ChecksumList read_checksums(const std::string& path);

// Makes the signature of the directory that has just these files. Needs options.name, and writes NAME.pqsig
// by default.
SignResult sign_checksums(const PublicKey& key, const Signer& signer, ChecksumList list,
                          const SignOptions& options, const OutputOptions& output = {});

struct SignedChecksums {
  VerifyResult result;
  ChecksumList list;  // Empty unless the result is ok().
};

// Checks all that verify_path does, but for the content. The name expected is that of the signature's file,
// unless the options give one.
SignedChecksums verify_checksums(const TrustedKeys& keys, const std::string& signature_path,
                                 const VerifyOptions& options = {});

}  // namespace pqsig
