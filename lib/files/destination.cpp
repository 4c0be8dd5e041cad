#include "files/destination.h"

#include "base/paths.h"
#include "io/staged_file.h"

namespace pqsig {

Destination::Destination(std::string path, const OutputOptions& options, const Inputs& inputs,
                         const Fingerprint& signer)
    : path_(std::move(path)),
      options_(options),
      signer_(signer),
      target_(output_target(path_, options, inputs)) {
  if (target_.empty()) return;
  if (options.append) lock_ = lock_folder(folder_of(target_));
  examine_existing();
}

// Does nothing if the file is as it was when last examined.
void Destination::examine_existing() {
  const std::optional<FileStatus> status = status_of(target_);
  if (!status && name_exists(target_) && !options_.force)
    throw not_replaced(path_, "is a link to nothing", Remedy::kChooseOrForceOutput);
  if (!status || examined_ == Stamp(*status)) return;
  examined_ = Stamp(*status);
  existing_.reset();
  if (options_.force && !options_.append && status->size > limits::kSignatureFile.most) return;

  existing_text_ = File::open_regular(path_).read_all(limits::kSignatureFile);
  require_no_secret(path_, target_, existing_text_);
  try {
    existing_.emplace(existing_text_, Label::kSignature);
  } catch (const Error& error) {
    if (options_.force && !options_.append) return;
    throw not_replaced(path_, std::string("is not a whole signature file (") + error.what() + ")",
                       options_.append ? Remedy::kReplaceDamaged : Remedy::kChooseOrForceOutput);
  }
  if (!options_.force && !holds_only_signatures(*existing_)) {
    const bool can_add = options_.append && !existing_->blocks().empty();
    throw not_replaced(path_, "holds something other than pqsig signatures",
                       can_add ? Remedy::kForceAppend : Remedy::kChooseOrForceOutput);
  }
  if (options_.append) kept_ = with_source(path_, [&] { return KeptSignatures(*existing_, signer_); });
}

void Destination::write(ByteView signature_body, SignResult& result) {
  const SecretBytes text = with_source(path_, [&] { return kept_.with(signature_body); });
  if (target_.empty()) {
    File stream = File::open_for_writing(path_);
    stream.write(text);
    return stream.close();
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
  if (options_.append || !existing_) return;
  for (const std::string& lost : signatures_of_others(*existing_, signer_)) {
    result.warnings.push_back(path_ + ": replaced " + lost);
    result.warning_advice.emplace_back(Remedy::kAppend);
  }
}

}  // namespace pqsig
