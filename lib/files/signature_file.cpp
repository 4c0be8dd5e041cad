#include "files/signature_file.h"

#include <cerrno>

#include "io/file.h"

namespace pqsig {

SignatureFile::SignatureFile(const Policy& policy, const std::string& path, unsigned threads) {
  if (path != "-" && !status_of(path) && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)) {
    claims_.emplace(Failure{Reason::kNoSignature, path + " does not exist", Remedy::kFetchSignature});
    return;
  }
  try {
    const bool chosen = policy.origin == SignatureOrigin::kChosenByCaller;
    const File file = chosen ? File::open(path) : File::open_regular(path);
    lease_.emplace(file.status().size);
    text_ = file.read_all(is_ssh(policy.options.format) ? limits::kSshSignatureFile : limits::kSignatureFile);
  } catch (const Error& error) {
    const Reason reason = error.code() == Errc::kLimit ? Reason::kMalformedSignature : Reason::kUnreadable;
    claims_.emplace(Failure{reason, error.what(), error.advice()});
    return;
  }
  claims_.emplace(policy, text_, path == "-" ? "stdin" : path, threads);
}

}  // namespace pqsig
