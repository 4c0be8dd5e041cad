#include "pqsig/advice.h"

#include "base/strings.h"

namespace pqsig {
namespace {

std::string words_for(Remedy remedy, const std::string& subject) {
  switch (remedy) {
    case Remedy::kNone:
      break;
    case Remedy::kChooseOutput:
      return "choose another output path";
    case Remedy::kChooseOrForceOutput:
      return "choose another output path, or force its replacement";
    case Remedy::kChooseWritableOutput:
      return "write elsewhere";
    case Remedy::kNameOutput:
      return "give an output path";
    case Remedy::kNameDevice:
      return "give it as the output path to write to it";
    case Remedy::kChooseKeyName:
      return "choose another name";
    case Remedy::kChooseOrForceKeyName:
      return "choose another name, or force the key's replacement for good";
    case Remedy::kGiveKeyName:
      return "give a name such as keys/release";
    case Remedy::kAppend:
      return "appending would have kept it";
    case Remedy::kForceAppend:
      return "force the write to add to it all the same";
    case Remedy::kReplaceDamaged:
      return "get an undamaged copy, or force a replacement instead of appending";
    case Remedy::kSignAfresh:
      return "check that you both have the same files, or sign without appending to start again";
    case Remedy::kSignOneByOne:
      return "sign the paths one by one, or their directory";
    case Remedy::kNameDigest:
      return "set the name in the options";
    case Remedy::kExpireLater:
      return "choose a later expiry";
    case Remedy::kExcludeOutput:
      return "write it elsewhere, or exclude " + in_quotes(subject) + " when signing and verifying";
    case Remedy::kFollowLinks:
      return "follow links, both to sign and to verify, to cover the files that they point to";
    case Remedy::kExcludeSpecialFile:
      return "remove it, or exclude it";
    case Remedy::kNameSignature:
      return "give the signature's path";
    case Remedy::kFetchSignature:
      return "download the signature too, or give its path";
    case Remedy::kTrustSigner:
      return "get the signer's public key by a channel that you trust, and add it to the trusted keys";
    case Remedy::kCheckPins:
      return "check that each pinned fingerprint is that of a key added";
    case Remedy::kAcceptInsecure:
      return "such a signature proves little; allowing insecure schemes accepts it all the same";
    case Remedy::kExpectContext:
      return "the signature is for another purpose than the context expected";
    case Remedy::kJudgeEarlier:
      return "get a newer release, or judge it at an earlier time";
    case Remedy::kExpectNoName:
      return "expect no name, or waive the name check";
    case Remedy::kExpectName:
      return "it may be another release under this name; if you renamed it, expect the name " +
             in_quotes(subject) + " or waive the name check";
    case Remedy::kDemandName:
      return "give the name expected to check it";
    case Remedy::kDemandTreeName:
      return "give the tree name expected to check it";
    case Remedy::kDropTreeName:
      return "expect no tree name, or use the directory's signature";
    case Remedy::kNameEntry:
      return "give its path inside the signed directory as the name";
    case Remedy::kExcludeSignature:
      return "the only difference is the signature itself; exclude " + in_quotes(subject);
    case Remedy::kIgnoreMissing:
      return "every file that is present is as signed; if you wanted only those, ignore missing entries";
    case Remedy::kMatchLinkChoice:
      return "links and files have changed places; if the signer followed links, do the same, and else do "
             "not";
    case Remedy::kSwapArguments:
      return "the signature and the content seem to have changed places";
    case Remedy::kDropExclusion:
      return "leave out that pattern";
    case Remedy::kAskCoSigner:
      return "ask another key holder to append a signature";
    case Remedy::kListFingerprints:
      return "write all 64 hex digits, one fingerprint a line";
    case Remedy::kListLabels:
      return "list the labels of the store";
    case Remedy::kAppendToLabel:
      return "append to keep its keys too, as in a rotation, or remove it first";
    case Remedy::kAllowInsecure:
      return "use the default scheme, or allow insecure schemes to study this one";
    case Remedy::kSimilarScheme:
      return "did you mean " + subject + "?";
    case Remedy::kAddScheme:
      return "upgrade pqsig, or call register_scheme before reading the key";
    case Remedy::kUpgradeOpenSsl:
      return "run with libcrypto 3.5 or a later 3.x; no rebuild is needed";
    case Remedy::kRetypePassphrase:
      return "check the passphrase, spaces and letter case included; accents can be encoded in two ways";
    case Remedy::kUseWholeSecretKey:
      return "use the whole .key file as it was written, or its backup";
    case Remedy::kDerivePublicKey:
      return "keep that file private, and derive its public key from it";
    case Remedy::kUseSecretHalf:
      return "use the .key file beside it";
    case Remedy::kConvertPem:
      return "import_key converts OpenSSL's keys";
    case Remedy::kMakeBareKey:
      return "generate a bare key for this purpose";
    case Remedy::kRunProver:
      return "the command must run the prover with the matching key, and print nothing else";
    case Remedy::kStartFromVerifier:
      return "the prover is for a verifier to start";
    case Remedy::kImportKey:
      return "import_key converts it";
    case Remedy::kChooseSshFormat:
      return "choose the SSH format to check it";
    case Remedy::kChooseOwnFormat:
      return "use pqsig's own format";
    case Remedy::kChooseSshScheme:
      return "use a key of ssh-mldsa44-ed25519 or ed25519";
    case Remedy::kListSshKeys:
      return "write one OpenSSH public key a line";
    case Remedy::kSignThroughAgent:
      return "load it into an agent, import its public key, and sign through the agent";
    case Remedy::kStartAgent:
      return "start an agent, and give the path of its socket";
    case Remedy::kAddToAgent:
      return "add the key to the agent, and unlock the agent";
  }
  return "";
}

}  // namespace

Advice::Advice(Remedy step, std::string about)
    : text(words_for(step, about)), remedy(step), subject(std::move(about)) {}

}  // namespace pqsig
