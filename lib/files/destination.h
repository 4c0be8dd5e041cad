// Writing one signature: to a stream, or over a signature file, or into it.
#pragma once

#include <optional>
#include <string>

#include "container/merge.h"
#include "files/overwrite.h"

namespace pqsig {

class Destination {
 public:
  // Refuses before any content is read. When appending, it holds the folder's lock until it is destroyed.
  Destination(std::string path, const OutputOptions& options, const Inputs& inputs,
              const Fingerprint& signer);

  const KeptSignatures& kept() const { return kept_; }

  // Adds any warnings to `result`.
  void write(ByteView signature_body, SignResult& result);

 private:
  void examine_existing();

  std::string path_;
  const OutputOptions& options_;
  Fingerprint signer_;
  std::string target_;  // See output_target.
  File lock_;
  std::optional<Stamp> examined_;
  SecretBytes existing_text_;
  std::optional<ArmoredFile> existing_;
  KeptSignatures kept_;
};

}  // namespace pqsig
