// Where a signature goes, and the rules for what it may replace there.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/armor.h"
#include "pqsig/sign.h"
#include "signing/content.h"

namespace pqsig {

class Destination {
 public:
  // Refuses before any content is read. When appending, it holds the folder's lock until it is destroyed.
  Destination(std::string path, const OutputOptions& options, const Content& content,
              const Fingerprint& signer);

  // Throws if the signature would become part of this directory, and so invalidate it.
  void require_outside(const std::string& directory, const std::vector<std::string>& exclude) const;

  // The hashes that the signatures being kept use.
  HashSet kept_hashes() const;
  // Throws Errc::kConflict if one of them is for other content.
  void require_agreement(const Content& content);

  // Returns the warnings.
  std::vector<std::string> write(ByteView signature_body);

 private:
  void examine_existing(const FileStatus& status, const Fingerprint& signer);
  void sort_blocks(const Fingerprint& signer);
  [[noreturn]] void refuse(const std::string& cause, const std::string& hint) const;

  std::string path_;
  const OutputOptions& options_;
  std::string target_;  // With links resolved; empty for a device or pipe.
  File lock_;
  SecretBytes existing_text_;
  std::optional<ArmoredFile> existing_;
  std::vector<Block> kept_;
  std::vector<std::pair<Fingerprint, Statement>> kept_statements_;
  std::vector<std::string> warnings_;
};

}  // namespace pqsig
