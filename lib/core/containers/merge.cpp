#include "containers/merge.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/strings.h"

namespace pqsig {
namespace {

// Empty if `parse` finds the bytes malformed.
template <class Parsed>
std::optional<Parsed> readable(Parsed (*parse)(ByteView), ByteView bytes) {
  try {
    return parse(bytes);
  } catch (const Error& error) {
    if (error.code() != Errc::kMalformedSignature) throw;
    return std::nullopt;
  }
}

// How many of a listing's entries the tree cannot show, for its exclusions or its view of links.
size_t count_out_of_view(const Statement& statement, const Content& content) {
  const std::set<std::string_view> excluded(content.excluded.begin(), content.excluded.end());
  const auto is_excluded_here = [&](std::string_view path) {
    for (size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
      if (excluded.count(path.substr(0, slash + 1)) != 0) return true;
    }
    return excluded.count(path) != 0;
  };
  // A list of checksums shows no links, and either of them may have signed one.
  const bool is_list = content.path.empty();
  const auto is_out_of_view = [&](const Entry& entry) {
    if (const Content::Node* node = content.find(entry.path)) return node->type != entry.type;
    return (is_list && entry.type == EntryType::kLink) || is_excluded_here(entry.path);
  };
  return static_cast<size_t>(
      std::count_if(statement.entries.begin(), statement.entries.end(), is_out_of_view));
}

// " (modified: a, added: b)", or nothing.
std::string in_brackets(const Differences& found) {
  constexpr size_t kMostListed = 20;
  std::string text;
  size_t count = 0;
  for (const auto& [kind, paths] :
       {std::pair{"modified: ", &found.modified}, std::pair{"missing: ", &found.missing},
        std::pair{"added: ", &found.added}}) {
    for (const std::string& path : *paths) {
      if (++count <= kMostListed) text.append(text.empty() ? " (" : ", ").append(kind).append(path);
    }
  }
  if (count > kMostListed) text += ", and " + std::to_string(count - kMostListed) + " more";
  return text.empty() ? text : text + ")";
}

std::string context_option(std::string_view context) {
  return context.empty() ? "no --context" : with_value("--context", context);
}

Error other_own_context(std::string_view context, const char* hint) {
  return {Errc::kConflict, "not replaced: it holds this key's signature with " + context_option(context),
          hint};
}

}  // namespace

bool holds_only_signatures(const ArmoredFile& file) {
  const auto is_signature = [](const ArmorBlock& block) { return block.type == BlockType::kSignature; };
  return !file.has_other_text() && std::all_of(file.blocks().begin(), file.blocks().end(), is_signature);
}

Merge::Merge(const Container& container, const ArmoredFile* file, SignerAndContext own, Others others)
    : container_(container), own_(std::move(own)), others_(others) {
  if (file == nullptr || file->blocks().empty()) return;
  text_ = file->text();
  for (const ArmorBlock& block : file->blocks()) {
    if (block.type != BlockType::kSignature) continue;
    Signature& signature = signatures_.emplace_back(Signature{block, {}, {}});
    const std::optional<UnverifiedClaim> claim = readable(container.parse, block.body);
    std::optional<Statement> statement = claim ? readable(Statement::parse, claim->statement) : std::nullopt;
    std::optional<std::string_view> context;
    if (claim) {
      signature.signer = claim->signer;
      context = statement ? statement->context : claim->context;
    }
    signature.is_renewed = is_own(signature) && context == own_.context;
    if (signature.is_renewed || others == Others::kDrop) continue;
    if (!container.carries(Container::kCoSigners)) {
      if (is_own(signature) && context) throw other_own_context(*context, hint::kChooseOrForceOutput);
      throw Error(
          Errc::kExists,
          "not replaced: it holds the signature of " + (claim ? claim->signer_in_words : "another key"),
          hint::kChooseOrForceOutput);
    }
    signature.statement = std::move(statement);
    if (signature.statement || others == Others::kKeepAll) continue;
    throw Error(Errc::kConflict, "holds a signature that this pqsig cannot read, and so cannot compare",
                "pass --append to keep it, or --force to drop it");
  }
}

HashSet Merge::hashes() const {
  HashSet hashes;
  for (const Signature& signature : signatures_) {
    if (signature.statement) hashes.add(signature.statement->hash);
  }
  return hashes;
}

bool Merge::still_matches(const Signature& signature, const Content& content) const {
  if (!signature.statement) return true;
  const Statement& statement = *signature.statement;
  const std::string subject = "the signature of key " + to_hex(signature.signer.value());
  const bool is_same_kind = statement.directory == content.directory;
  if (is_same_kind && !content.hashes.has(statement.hash)) {
    throw Error(Errc::kConflict,
                subject + " uses " + std::string(to_string(statement.hash)) + ", so it cannot be compared",
                "give a digest of that hash or the file itself, or pass --force without --append to drop it");
  }
  const bool must_be_same = others_ == Others::kKeepAll && !is_own(signature);
  Differences found;
  if (is_same_kind && content.directory) {
    found = compare_entries(statement.entries, content.entries(statement.hash));
    // Its signer may have excluded what it does not list.
    const size_t unmatched = found.modified.size() + found.missing.size();
    if (unmatched == 0 && (found.added.empty() || !must_be_same)) return true;
    if (unmatched != 0 && unmatched == count_out_of_view(statement, content)) {
      throw Error(
          Errc::kConflict,
          subject + " lists links or paths that are not signed now, so it cannot be compared" +
              in_brackets(found),
          "sign the directory with the options that they used, or pass --force without --append to drop it");
    }
  } else if (is_same_kind && same_bytes(statement.digest, content.digest(statement.hash))) {
    return true;
  }
  if (!must_be_same) return false;
  throw Error(
      Errc::kConflict, subject + " is for other content" + in_brackets(found),
      "check that you both sign the same files, or sign without --append to drop what no longer matches");
}

// A key's first signature in a context may be meant to join its others, or to correct them.
void Merge::require_own_context_meant(const std::vector<const Signature*>& kept) const {
  const auto is_renewed = [](const Signature& signature) { return signature.is_renewed; };
  if (std::any_of(signatures_.begin(), signatures_.end(), is_renewed)) return;
  for (const Signature* signature : kept) {
    if (!is_own(*signature)) continue;
    throw other_own_context(signature->statement.value().context,
                            "pass --append to keep both, or --force to replace all that the file holds");
  }
}

// No verifier could count two signatures together that differ in these.
void Merge::require_same_terms(const std::vector<const Signature*>& kept, ByteView new_block) const {
  const ArmoredFile armor = container_.read(new_block);
  const Statement own = Statement::parse(container_.parse(armor.blocks().at(0).body).statement);
  // A key that has signed already opens a further context on purpose.
  const bool adds_context =
      std::any_of(kept.begin(), kept.end(), [&](const Signature* signature) { return is_own(*signature); });
  const Statement* differing = nullptr;
  for (const Signature* signature : kept) {
    if (!signature->statement) continue;
    const Statement& other = *signature->statement;
    const bool has_same_context = other.context == own.context;
    if (has_same_context && (other.name == own.name || !other.has_name() || !own.has_name())) return;
    if (has_same_context || !adds_context) differing = &other;
  }
  if (differing == nullptr) return;
  throw Error(Errc::kConflict,
              "its signatures have another context or name, so none would count together with this one",
              "theirs were made with " + context_option(differing->context) +
                  (differing->has_name() ? " and " + with_value("--name", differing->name) : ""));
}

SecretBytes Merge::with(ByteView new_block, const Content& content, std::vector<std::string>& dropped) const {
  SecretBytes text;
  size_t kept_from = 0;
  std::vector<const Signature*> kept;
  for (const Signature& signature : signatures_) {
    if (!signature.is_renewed && others_ != Others::kDrop && still_matches(signature, content)) {
      kept.push_back(&signature);
      continue;
    }
    if (signature.signer && !signature.is_renewed) {
      const std::string key = to_hex(*signature.signer);
      if (std::count(dropped.begin(), dropped.end(), key) == 0) dropped.push_back(key);
    }
    append(text, as_bytes(text_.substr(kept_from, signature.block.start - kept_from)));
    kept_from = std::min(text_.find_first_not_of("\r\n", signature.block.end), text_.size());
  }
  if (others_ == Others::kKeepCurrent) require_own_context_meant(kept);
  if (others_ == Others::kKeepAll && !kept.empty()) require_same_terms(kept, new_block);
  append(text, as_bytes(text_.substr(kept_from)));
  if (others_ == Others::kDrop || text.empty()) return copy_of<SecretBytes>(new_block);
  if (text.back() != '\n') text.push_back('\n');
  append(text, new_block);
  with_source("not written, since it would not open", [&] { container_.read(text); });
  return text;
}

}  // namespace pqsig
