#include "files/destination.h"

#include "base/hints.h"
#include "files/memory_budget.h"
#include "os/lock.h"
#include "os/paths.h"
#include "os/writing.h"
#include "policy/history.h"

namespace pqsig {
namespace {

std::optional<Stamp> stamp_of(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  return status ? std::optional(status->stamp) : std::nullopt;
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
      throw not_replaced(place.path_, "is a link to nothing", hint::kChooseOrForceOutput);
    }
    if (may_discard && stamp_->size > limits::kSignatureFile.most) return;

    text_ = File::open_regular(place.path_).read_all(limits::kSignatureFile);
    require_no_secret(place.path_, place.target_, text_);
    if (!options.force && holds_history(text_))
      throw not_replaced(place.path_, "holds a policy's history", "sign a policy with 'pqsig policy sign'");
    try {
      armor_.emplace(place.container_.read(text_));
    } catch (const Error& error) {
      if (may_discard) return;
      throw not_replaced(place.path_, std::string("is not a whole signature file (") + error.what() + ")",
                         options.append ? "get an undamaged copy, or sign with --force instead of --append"
                                        : hint::kChooseOrForceOutput);
    }
    if (options.force || holds_only_signatures(*armor_)) return;
    const bool can_add = options.append && !armor_->blocks().empty();
    throw not_replaced(place.path_, "holds something other than " + std::string(place.container_.noun),
                       can_add ? "pass --force to add to it all the same" : hint::kChooseOrForceOutput);
  }

  const std::optional<Stamp>& stamp() const { return stamp_; }
  Merge merge(const Destination& place) const {
    const OutputOptions& options = place.options_;
    const Others others = options.append  ? Others::kKeepAll
                          : options.force ? Others::kDrop
                                          : Others::kKeepCurrent;
    return with_source(place.path_, [&] {
      return Merge(place.container_, armor_ ? &*armor_ : nullptr, place.signer_, others);
    });
  }

 private:
  std::optional<Stamp> stamp_;
  MemoryLease lease_;
  SecretBytes text_;
  std::optional<ArmoredFile> armor_;
};

Destination::Destination(std::string path, const OutputOptions& options, const ProtectedPaths& inputs,
                         SignerAndContext signer, const Container& container)
    : path_(std::move(path)),
      options_(options),
      inputs_(inputs),
      signer_(std::move(signer)),
      container_(container),
      target_(output_target(path_, options, inputs)) {
  if (!target_.empty()) kept_hashes_ = Existing(*this).merge(*this).hashes();
}

// Only appending insists on the lock. Otherwise a folder that cannot be locked does not stop the write, and
// nor does a script that holds the lock around this very command.
std::optional<File> Destination::lock() const {
  if (options_.append) return lock_folder(folder_of(target_));
  constexpr std::chrono::seconds kPatience{10};
  auto held =
      try_lock_folder(folder_of(target_), inputs_.lock_timed_out ? std::chrono::seconds(0) : kPatience);
  if (!held) inputs_.lock_timed_out = true;
  return held;
}

bool Destination::write(ByteView new_block, const Content& content, SignResult& result) {
  if (target_.empty()) {
    File stream = File::open_for_writing(path_);
    stream.write(new_block);
    stream.close();
    return true;
  }
  // The slow part needs no lock. If another signer was quicker, the merge starts again from their file.
  for (bool replaced = false; !replaced;) {
    std::optional<Stamp> merged_from;
    std::unique_ptr<StagedFile> staged;
    {
      const Existing existing(*this);
      const Merge merge = existing.merge(*this);
      if (!kept_hashes_.covers(merge.hashes()) && !content.hashes.covers(merge.hashes())) {
        kept_hashes_.add(merge.hashes());
        return false;
      }
      merged_from = existing.stamp();
      result.dropped.clear();
      staged = StagedFile::with_content(
          target_, with_source(path_, [&] { return merge.with(new_block, content, result.dropped); }),
          Access::kPublic);
    }
    const std::optional<File> held = lock();
    replaced = stamp_of(target_) == merged_from;
    if (replaced) staged->replace();
  }
  flush_folder_of(target_);
  return true;
}

}  // namespace pqsig
