// Putting a new signature into a file that already holds some.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "container/content.h"
#include "format/armor.h"
#include "pqsig/keys.h"

namespace pqsig {

bool holds_only_signatures(const ArmoredFile& file);

// Describes each signature that is not the signer's own, and so would be lost with the file.
std::vector<std::string> signatures_of_others(const ArmoredFile& file, const Fingerprint& signer);

// What appending keeps: all of a file's text but the signer's own blocks.
class KeptSignatures {
 public:
  KeptSignatures() = default;
  // `file` must outlive this object. Throws Errc::kLimit if there is no room for one more block.
  KeptSignatures(const ArmoredFile& file, const Fingerprint& signer);

  HashSet hashes() const;
  // Throws Errc::kConflict unless every readable one is for this content.
  void require_agreement(const Content& content) const;
  // The whole new file.
  SecretBytes with(ByteView signature_body) const;

 private:
  SecretBytes text_;
  std::vector<std::pair<Fingerprint, Statement>> statements_;
};

}  // namespace pqsig
