#include "signing/destination.h"

#include <unistd.h>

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

std::optional<FileStatus> status_of_output(const std::string& path) {
  if (!names_stdout(path)) return status_of(path);
  FileStatus status{};
  if (fstat(STDOUT_FILENO, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status;
}

}  // namespace

Destination::Destination(std::string path, const OutputOptions& options, const Content& content,
                         const Fingerprint& signer)
    : path_(std::move(path)), options_(options) {
  std::optional<FileStatus> status = status_of_output(path_);
  if (status && S_ISDIR(status->st_mode)) refuse("is a folder", kChooseAnother);
  if (status && !S_ISCHR(status->st_mode)) {
    const auto is_target = [&](const std::optional<FileStatus>& other) {
      return other && same_file(*other, *status);
    };
    const auto& preserved = options.preserve;
    if (is_target(content.status()) ||
        std::any_of(preserved.begin(), preserved.end(),
                    [&](const auto& input) { return is_target(status_of(input)); })) {
      refuse("is one of the inputs", kChooseAnother);
    }
  }
  if (names_stdout(path_) || (status && !S_ISREG(status->st_mode))) {
    if (options.append) throw Error(Errc::kUsage, "--append needs a regular file to add to", kChooseAnother);
    if (options.path.empty() && path_ != "-") refuse("is a device or pipe", "name it with -o to write to it");
    return;
  }

  target_ = resolve_output(path_);
  if (options.append) lock_ = lock_folder(folder_of(target_));
  status = status_of(target_);
  if (status) {
    examine_existing(*status, signer);
  } else if (name_exists(target_) && !options.force) {
    refuse("is a link to nothing", kForceOrChoose);
  }
}

void Destination::refuse(const std::string& cause, const std::string& hint) const {
  throw Error(Errc::kExists, (path_ == "-" ? "stdout" : path_) + ": not replaced: it " + cause, hint);
}

void Destination::examine_existing(const FileStatus& status, const Fingerprint& signer) {
  if (options_.force && !options_.append && Stamp(status).size > limits::kSignatureFile.most) return;
  existing_text_ = File::open_regular(path_).read_all(limits::kSignatureFile);
  if (holds_secret_key(existing_text_)) refuse("holds a secret key", kChooseAnother);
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
    refuse("holds something other than pqsig signatures", kForceOrChoose);
  }
  naming(path_, [&] { sort_blocks(signer); });
}

// Drops the signer's own blocks. The others are kept when appending, and else reported as lost.
void Destination::sort_blocks(const Fingerprint& signer) {
  for (const Block& block : existing_->blocks()) {
    std::optional<SignatureBody> body;
    try {
      if (block.label == Label::kSignature) body = readable<SignatureBody>(block.body);
    } catch (const Error&) {
      if (options_.append) throw;
    }
    if (body && body->fingerprint == signer) continue;
    if (options_.append) {
      kept_.push_back(block);
      std::optional<Statement> statement = body ? readable<Statement>(body->statement) : std::nullopt;
      if (statement) kept_statements_.emplace_back(body->fingerprint, std::move(*statement));
    } else if (block.label == Label::kSignature) {
      const std::string lost = body ? "the signature of another key, " + to_hex(body->fingerprint)
                                    : "a signature that this pqsig cannot read";
      warnings_.push_back(path_ + ": replaced " + lost + "; --append would have kept it");
    }
  }
  limits::kSignatureBlocks.check(kept_.size() + 1);
}

void Destination::require_outside(const std::string& directory,
                                  const std::vector<std::string>& exclude) const {
  const std::string prefix = join_path(resolve_output(directory), "");
  if (!starts_with(target_, prefix)) return;
  const std::string relative = target_.substr(prefix.size());
  if (excluded_part(relative, exclude)) return;
  throw Error(
      Errc::kUsage, path_ + ": lies inside " + directory + ", which is being signed",
      "write it elsewhere with -o, or pass --exclude " + in_quotes(relative) + " to sign and to verify");
}

HashSet Destination::kept_hashes() const {
  HashSet hashes;
  for (const auto& [fingerprint, statement] : kept_statements_) hashes.add(statement.hash);
  return hashes;
}

void Destination::require_agreement(const Content& content) {
  for (const auto& [fingerprint, statement] : kept_statements_) {
    const std::string subject = path_ + ": the signature of key " + to_hex(fingerprint);
    if (!statement.directory && !content.has(statement.hash)) {
      warnings_.push_back(subject + " uses " + std::string(to_string(statement.hash)) +
                          ", so it could not be compared with the digest");
    } else if (!describes(statement, content)) {
      throw Error(Errc::kConflict, subject + " is for other content",
                  "check that you both have the same files, or sign without --append to start again");
    }
  }
}

std::vector<std::string> Destination::write(ByteView signature_body) {
  SecretBytes text = to_armor(Label::kSignature, signature_body);
  if (!kept_.empty()) {
    SecretBytes earlier;
    for (const Block& block : kept_) append(earlier, to_armor(block.label, block.body));
    text.insert(text.begin(), earlier.begin(), earlier.end());
  }
  naming(path_, [&] { limits::kSignatureFile.check(text.size()); });
  if (target_.empty()) {
    File stream = File::open_for_writing(path_);
    stream.write(text);
    stream.close();
  } else {
    StagedFile(target_, text, Access::kPublic).install_replacing();
  }
  return std::move(warnings_);
}

}  // namespace pqsig
