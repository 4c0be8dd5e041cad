// OpenSSL's own key files, for the standard schemes.
#pragma once

#include "pqsig/scheme.h"

namespace pqsig::detail::standard {

std::unique_ptr<const Signer> load_pem_signer(const SchemeInfo& info, ByteView pem);
std::unique_ptr<const Verifier> load_pem_verifier(const SchemeInfo& info, ByteView pem);

}  // namespace pqsig::detail::standard
