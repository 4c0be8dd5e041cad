// Where a signature goes, and the rules for what it may replace there.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "format/armor.h"
#include "pqsig/sign.h"
#include "signing/content.h"

namespace pqsig {

// Everything that one call reads. No signature may replace one of the files, or become part of one of the
// directories, which would invalidate that directory's signature.
struct Inputs {
  Inputs(const std::vector<std::string>& paths, std::vector<std::string> patterns,
         const std::vector<std::string>& preserve);

  std::set<FileId> files;
  std::vector<std::string> directories;
  std::vector<std::string> exclude;
};

class Destination {
 public:
  // Refuses before any content is read. When appending, it holds the folder's lock until it is destroyed.
  Destination(std::string path, const OutputOptions& options, const Inputs& inputs,
              const Fingerprint& signer);

  // The hashes that the signatures being kept use.
  HashSet kept_hashes() const;
  // Throws Errc::kConflict unless they are all for this content.
  void require_agreement(const Content& content) const;

  // Returns the warnings.
  std::vector<std::string> write(ByteView signature_body);

 private:
  void require_apart(const Inputs& inputs, const std::string& resolved) const;
  void examine_existing();
  void sort_blocks();
  [[noreturn]] void refuse(const std::string& cause, const std::string& hint) const;

  std::string path_;
  const OutputOptions& options_;
  Fingerprint signer_;
  std::string target_;  // With links resolved; empty for a device or pipe.
  File lock_;
  std::optional<Stamp> examined_;
  SecretBytes existing_text_;
  std::optional<ArmoredFile> existing_;
  SecretBytes kept_text_;
  std::vector<std::pair<Fingerprint, Statement>> kept_statements_;
  std::vector<std::string> warnings_;
};

}  // namespace pqsig
