#include "signing/destination.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/context.h"
#include "base/strings.h"
#include "format/bodies.h"
#include "format/foreign.h"
#include "io/paths.h"
#include "io/staged_file.h"

namespace pqsig {
namespace {

constexpr const char* kChooseAnother = "choose another file with -o";
constexpr const char* kForceOrChoose = "choose another file with -o, or pass --force to replace it";

// Empty if `parse` finds the bytes malformed. A limit still throws: it would spoil the whole file.
template <class Parsed>
std::optional<Parsed> readable(ByteView bytes) {
  try {
    return Parsed::parse(bytes);
  } catch (const Error& error) {
    if (error.code() != Errc::kMalformedSignature) throw;
    return std::nullopt;
  }
}

bool describes(const Statement& statement, const Content& content) {
  if (statement.directory != content.is_directory()) return false;
  if (!statement.directory) return same_bytes(statement.digest, content.digest(statement.hash));
  return compare_entries(statement.entries, content.tree().entries(statement.hash)).count() == 0;
}

}  // namespace

Inputs::Inputs(const std::vector<std::string>& paths, std::vector<std::string> patterns,
               const std::vector<std::string>& preserve)
    : exclude(std::move(patterns)) {
  for (const auto* list : {&paths, &preserve}) {
    for (const std::string& path : *list) {
      const std::optional<FileStatus> status = status_of(path == "-" ? "/dev/stdin" : path);
      if (status && !S_ISCHR(status->st_mode) && !S_ISSOCK(status->st_mode)) files.insert(file_id(*status));
    }
  }
  std::copy_if(paths.begin(), paths.end(), std::back_inserter(directories), is_directory);
}

Destination::Destination(std::string path, const OutputOptions& options, const Inputs& inputs,
                         const Fingerprint& signer)
    : path_(std::move(path)), options_(options), signer_(signer) {
  const std::string location = names_stdout(path_) ? "/dev/stdout" : path_;
  const std::optional<FileStatus> status = status_of(location);
  const bool is_regular = status && S_ISREG(status->st_mode);
  if (status && S_ISDIR(status->st_mode)) refuse("is a folder", kChooseAnother);
  if (status && inputs.files.count(file_id(*status)) != 0) refuse("is one of the inputs", kChooseAnother);
  if (names_stdout(path_) || (status && !is_regular)) {
    if (options.append) throw Error(Errc::kUsage, "--append needs a regular file to add to", kChooseAnother);
    if (options.path.empty() && path_ != "-") refuse("is a device or pipe", "name it with -o to write to it");
    if (is_regular) require_apart(inputs, resolve_output(location));
    return;
  }
  target_ = resolve_output(path_);
  require_apart(inputs, target_);
  if (options.append) lock_ = lock_folder(folder_of(target_));
  examine_existing();
}

void Destination::refuse(const std::string& cause, const std::string& hint) const {
  throw Error(Errc::kExists, (path_ == "-" ? "stdout" : path_) + ": not replaced: it " + cause, hint);
}

void Destination::require_apart(const Inputs& inputs, const std::string& resolved) const {
  for (const std::string& directory : inputs.directories) {
    const std::string prefix = join_path(resolve_output(directory), "");
    if (!starts_with(resolved, prefix)) continue;
    const std::string relative = resolved.substr(prefix.size());
    if (excluded_part(relative, inputs.exclude)) continue;
    throw Error(
        Errc::kUsage, path_ + ": lies inside " + directory + ", which is being signed",
        "write it elsewhere with -o, or pass --exclude " + in_quotes(relative) + " to sign and to verify");
  }
}

// Does nothing if the file is as it was when last examined.
void Destination::examine_existing() {
  const std::optional<FileStatus> status = status_of(target_);
  if (!status && name_exists(target_) && !options_.force) refuse("is a link to nothing", kForceOrChoose);
  if (!status || examined_ == Stamp(*status)) return;
  examined_ = Stamp(*status);
  warnings_.clear();
  if (options_.force && !options_.append && examined_->size > limits::kSignatureFile.most) return;

  existing_text_ = File::open_regular(path_).read_all(limits::kSignatureFile);
  // A bare key has no mark but its name.
  const bool is_bare_key = ends_with(target_, ".sk") && !contains(as_text(existing_text_), "-----BEGIN");
  if (is_bare_key || holds_secret_key(existing_text_)) refuse("holds a secret key", kChooseAnother);
  try {
    existing_.emplace(existing_text_, Label::kSignature);
  } catch (const Error& error) {
    const std::string cause = std::string("is not a whole signature file (") + error.what() + ")";
    if (options_.append) refuse(cause, "get an undamaged copy, or sign with --force instead of --append");
    if (!options_.force) refuse(cause, kForceOrChoose);
    return;
  }
  const std::vector<Block>& blocks = existing_->blocks();
  const auto is_signature = [](const Block& block) { return block.label == Label::kSignature; };
  if (!options_.force &&
      (existing_->has_other_text() || !std::all_of(blocks.begin(), blocks.end(), is_signature))) {
    refuse("holds something other than pqsig signatures",
           options_.append && !blocks.empty() ? "pass --force to add to it all the same" : kForceOrChoose);
  }
  if (!blocks.empty()) naming(path_, [&] { sort_blocks(); });
}

// Appending keeps all the text but the signer's own blocks. Otherwise other keys' blocks are reported lost.
void Destination::sort_blocks() {
  const std::string_view text = existing_->text();
  size_t kept_from = 0;
  size_t kept_blocks = 0;
  for (const Block& block : existing_->blocks()) {
    std::optional<SignatureBody> body;
    try {
      if (block.label == Label::kSignature) body = readable<SignatureBody>(block.body);
    } catch (const Error&) {
      if (options_.append) throw;
    }
    const bool own = body && body->fingerprint == signer_;
    if (!options_.append) {
      if (own || block.label != Label::kSignature) continue;
      const std::string lost = body ? "the signature of another key, " + to_hex(body->fingerprint)
                                    : "a signature that this pqsig cannot read";
      warnings_.push_back(path_ + ": replaced " + lost + "; --append would have kept it");
    } else if (own) {
      append(kept_text_, as_bytes(text.substr(kept_from, block.start - kept_from)));
      kept_from = std::min(text.find_first_not_of("\r\n", block.end), text.size());
    } else {
      limits::kSignatureBlocks.check(++kept_blocks + 1);
      std::optional<Statement> statement = body ? readable<Statement>(body->statement) : std::nullopt;
      if (statement) kept_statements_.emplace_back(body->fingerprint, std::move(*statement));
    }
  }
  if (!options_.append) return;
  append(kept_text_, as_bytes(text.substr(kept_from)));
  if (!kept_text_.empty() && kept_text_.back() != '\n') kept_text_.push_back('\n');
}

HashSet Destination::kept_hashes() const {
  HashSet hashes;
  for (const auto& [fingerprint, statement] : kept_statements_) hashes.add(statement.hash);
  return hashes;
}

void Destination::require_agreement(const Content& content) const {
  for (const auto& [fingerprint, statement] : kept_statements_) {
    const std::string subject = path_ + ": the signature of key " + to_hex(fingerprint);
    if (!statement.directory && !content.has(statement.hash)) {
      throw Error(Errc::kConflict, subject + " uses " + std::string(to_string(statement.hash)),
                  "give a digest of that hash, or sign the file itself");
    }
    if (!describes(statement, content)) {
      throw Error(Errc::kConflict, subject + " is for other content",
                  "check that you both have the same files, or sign without --append to start again");
    }
  }
}

std::vector<std::string> Destination::write(ByteView signature_body) {
  SecretBytes text = to_armor(Label::kSignature, signature_body);
  text.insert(text.begin(), kept_text_.begin(), kept_text_.end());
  naming(path_, [&] { limits::kSignatureFile.check(text.size()); });
  if (target_.empty()) {
    File stream = File::open_for_writing(path_);
    stream.write(text);
    stream.close();
    return {};
  }
  StagedFile staged(target_, text, Access::kPublic);
  // Reading the content took time, and a program that takes no lock may have written here since.
  if (!options_.append) {
    examine_existing();
  } else if (const auto status = status_of(target_); status && examined_ != Stamp(*status)) {
    throw Error(Errc::kConflict, path_ + ": another program changed it meanwhile, so it was left alone",
                "try again");
  }
  staged.install_replacing();
  return std::move(warnings_);
}

}  // namespace pqsig
