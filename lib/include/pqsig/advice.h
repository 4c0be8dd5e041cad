// The way out of a failure or a warning.
#pragma once

#include <string>
#include <utility>

namespace pqsig {

// A step that a front end will want to put in its own terms, such as the name of a flag or a button. Later
// releases may add values anywhere in the list, so fall back on Advice::text.
enum class Remedy {
  kNone,
  // Outputs.
  kChooseOutput,
  kChooseOrForceOutput,
  kChooseWritableOutput,
  kNameOutput,
  kNameDevice,
  kChooseKeyName,
  kChooseOrForceKeyName,
  kGiveKeyName,
  // Signing.
  kAppend,
  kForceAppend,
  kReplaceDamaged,
  kSignAfresh,
  kSignOneByOne,
  kNameDigest,
  kExpireLater,
  kExcludeOutput,  // The subject is its path inside the tree.
  kFollowLinks,
  kExcludeSpecialFile,
  // Verifying.
  kNameSignature,
  kFetchSignature,
  kTrustSigner,
  kCheckPins,
  kAcceptInsecure,
  kExpectContext,
  kJudgeEarlier,
  kExpectNoName,
  kExpectName,  // The subject is the name that was signed.
  kDemandName,
  kDemandTreeName,
  kDropTreeName,
  kNameEntry,
  kExcludeSignature,  // The subject is its path inside the tree.
  kIgnoreMissing,
  kMatchLinkChoice,
  kSwapArguments,
  kDropExclusion,
  kAskCoSigner,
  kListFingerprints,
  kListLabels,
  kAppendToLabel,
  // Schemes and keys.
  kAllowInsecure,
  kSimilarScheme,  // The subject is the nearest name.
  kAddScheme,
  kUpgradeOpenSsl,
  kRetypePassphrase,
  kUseWholeSecretKey,
  kDerivePublicKey,
  kUseSecretHalf,
  kConvertPem,
  kMakeBareKey,
  // Identification.
  kRunProver,
  kStartFromVerifier,
  // OpenSSH, and keys that are held elsewhere.
  kImportKey,
  kChooseSshFormat,
  kChooseOwnFormat,
  kChooseSshScheme,
  kListSshKeys,
  kSignThroughAgent,
  kStartAgent,
  kAddToAgent,
};

struct Advice {
  Advice() = default;
  // Words that suit every front end.
  Advice(std::string words) : text(std::move(words)) {}
  Advice(const char* words) : text(words) {}
  Advice(Remedy step, std::string about = {});

  std::string text;  // In the library's own terms. May be empty.
  Remedy remedy = Remedy::kNone;
  std::string subject;
};

}  // namespace pqsig
