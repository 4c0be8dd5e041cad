// Putting a new signature into a file that already holds some.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "containers/container.h"
#include "content/content.h"

namespace pqsig {

bool holds_only_signatures(const ArmoredFile& file);

// What becomes of the signatures that the new one does not renew: other keys', and those in other contexts.
enum class Others {
  kKeepCurrent,  // Those that still match stay and the rest go. One that cannot be compared is an error.
  kKeepAll,      // Another key's of other content is an error.
  kDrop,
};

// A new signature renews an old one that has the same of both.
struct SignerAndContext {
  Fingerprint signer;
  std::string context;
};

class Merge {
 public:
  // `file` is null if there is none, and must outlive this object.
  Merge(const Container& container, const ArmoredFile* file, SignerAndContext own, Others others);

  // Those that the content must be read with.
  HashSet hashes() const;
  // The whole new file. It adds the fingerprint of each key that loses a signature to `dropped`.
  SecretBytes with(ByteView new_block, const Content& content, std::vector<std::string>& dropped) const;

 private:
  struct Signature {
    ArmorBlock block;
    std::optional<Fingerprint> signer;   // Empty if the block cannot be read, or its key is foreign.
    std::optional<Statement> statement;  // Not authenticated: it only decides what stays.
    bool is_renewed = false;
  };

  bool is_own(const Signature& signature) const { return signature.signer == own_.signer; }
  bool still_matches(const Signature& signature, const Content& content) const;
  void require_own_context_meant(const std::vector<const Signature*>& kept) const;
  void require_same_terms(const std::vector<const Signature*>& kept, ByteView new_block) const;

  const Container& container_;
  std::string_view text_;
  std::vector<Signature> signatures_;
  SignerAndContext own_;
  Others others_;
};

}  // namespace pqsig
