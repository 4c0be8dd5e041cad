// Makes the files that players hand each other, as bytes for the library and as facts for the model.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/model.h"

namespace pqsig::test::model {

// Without a parent, it signs the version as a plain file.
StepSignature sign_step(const SecretKey& key, const Version& version,
                        const std::optional<Fingerprint>& parent, uint64_t date);
void sign_release(Release& release, const SecretKey& key, const std::string& context, uint64_t date);

SignatureFile history_file(const std::vector<Entry>& entries);
SignatureFile plain_file(const std::vector<StepSignature>& signatures);
// As `cat` joins them.
SignatureFile joined(SignatureFile first, const SignatureFile& second);

Offer offer_of(const Version& version, const SignatureFile& beside);

}  // namespace pqsig::test::model
