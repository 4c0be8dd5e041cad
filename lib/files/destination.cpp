#include "files/destination.h"

#include "base/memory_budget.h"
#include "base/paths.h"
#include "container/caveats.h"
#include "container/merge.h"
#include "container/ssh_block.h"
#include "io/lock.h"
#include "io/staged_file.h"

namespace pqsig {
namespace {

std::optional<Stamp> stamp_of(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status ? std::optional(Stamp(*status)) : std::nullopt;
}

}  // namespace

// What stands at the destination now, in memory. Making it throws if that may not be written over.
class Destination::Existing {
 public:
  explicit Existing(const Destination& place)
      : stamp_(stamp_of(place.target_)), lease_(stamp_ ? stamp_->size : 0) {
    const OutputOptions& options = place.options_;
    const bool may_discard = options.force && !options.append;
    if (!stamp_) {
      const auto name = status_of_name(place.target_);
      if (options.force || !name || name->type != FileType::kLink) return;
      throw not_replaced(place.path_, "is a link to nothing", Remedy::kChooseOrForceOutput);
    }
    if (may_discard && stamp_->size > limits::kSignatureFile.most) return;

    text_ = File::open_regular(place.path_).read_all(limits::kSignatureFile);
    require_no_secret(place.path_, place.target_, text_);
    if (is_ssh(place.format_)) {
      const auto others = ssh::signatures_of_others(text_, place.signer_);
      if (others) ssh_others_ = *others;
      if (others || may_discard) return;
      throw not_replaced(place.path_, "holds something other than SSH signatures",
                         Remedy::kChooseOrForceOutput);
    }
    try {
      armor_.emplace(text_, Label::kSignature);
    } catch (const Error& error) {
      if (may_discard) return;
      throw not_replaced(place.path_, std::string("is not a whole signature file (") + error.what() + ")",
                         options.append ? Remedy::kReplaceDamaged : Remedy::kChooseOrForceOutput);
    }
    if (options.force || holds_only_signatures(*armor_)) return;
    const bool can_add = options.append && !armor_->blocks().empty();
    throw not_replaced(place.path_, "holds something other than pqsig signatures",
                       can_add ? Remedy::kForceAppend : Remedy::kChooseOrForceOutput);
  }

  const std::optional<Stamp>& stamp() const { return stamp_; }
  KeptSignatures kept(const Fingerprint& signer) const {
    return armor_ ? KeptSignatures(*armor_, signer) : KeptSignatures();
  }
  std::vector<std::string> others(const Fingerprint& signer) const {
    return armor_ ? signatures_of_others(*armor_, signer) : ssh_others_;
  }

 private:
  std::optional<Stamp> stamp_;
  MemoryLease lease_;
  SecretBytes text_;
  std::optional<ArmoredFile> armor_;
  std::vector<std::string> ssh_others_;
};

Destination::Destination(std::string path, const OutputOptions& options, const Inputs& inputs,
                         const Fingerprint& signer, SignatureFormat format)
    : path_(std::move(path)),
      options_(options),
      inputs_(inputs),
      signer_(signer),
      format_(format),
      target_(output_target(path_, options, inputs)) {
  if (!target_.empty()) examine();
}

void Destination::examine() {
  const Existing existing(*this);
  examined_ = existing.stamp();
  if (options_.append) {
    kept_hashes_ = with_source(path_, [&] { return existing.kept(signer_).hashes(); });
    return;
  }
  // Replacing a link leaves the signatures that it led to.
  const std::optional<FileStatus> name = status_of_name(target_);
  lost_ = name && name->type == FileType::kLink ? std::vector<std::string>{} : existing.others(signer_);
}

bool Destination::write(ByteView signature_body, const Content& content, SignResult& result) {
  if (options_.append) return append(signature_body, content);
  replace(signature_body, result);
  return true;
}

void Destination::replace(ByteView signature_body, SignResult& result) {
  const SecretBytes text = with_source(path_, [&] { return signature_text(format_, signature_body); });
  if (target_.empty()) {
    File stream = File::open_for_writing(path_);
    stream.write(text);
    return stream.close();
  }
  StagedFile staged(target_, text, Access::kPublic);
  {
    // The lock only makes the warning certain, so a folder that cannot be locked does not stop the write. Nor
    // does a script that holds the lock around this very command.
    constexpr std::chrono::seconds kPatience{10};
    const auto lock =
        try_lock_folder(folder_of(target_), inputs_.lock_timed_out ? std::chrono::seconds(0) : kPatience);
    if (!lock) inputs_.lock_timed_out = true;
    if (stamp_of(target_) != examined_) examine();
    staged.replace();
  }
  flush_folder_of(target_);
  const Remedy keeping = is_ssh(format_) ? Remedy::kChooseOutput : Remedy::kAppend;
  for (const std::string& lost : lost_) add_warning(result, {path_ + ": replaced " + lost, keeping});
}

bool Destination::append(ByteView signature_body, const Content& content) {
  const File lock = lock_folder(folder_of(target_));
  const Existing existing(*this);
  const KeptSignatures kept = with_source(path_, [&] { return existing.kept(signer_); });
  if (!kept_hashes_.covers(kept.hashes()) && !content.hashes.covers(kept.hashes())) {
    kept_hashes_.add(kept.hashes());
    return false;
  }
  const SecretBytes text = with_source(path_, [&] {
    kept.require_agreement(content);
    return kept.with(signature_body);
  });
  StagedFile staged(target_, text, Access::kPublic);
  if (stamp_of(target_) != existing.stamp()) {
    throw Error(Errc::kConflict, path_ + ": another program changed it meanwhile, so it was left alone",
                "try again");
  }
  staged.install_replacing();
  return true;
}

}  // namespace pqsig
