#pragma once

#include <string>
#include <vector>

#include "pqsig/error.h"
#include "pqsig/keys.h"

namespace pqsig {

// One fingerprint a line, with blank lines and # comments. Throws Errc::kMalformedList for any other line.
std::vector<Fingerprint> parse_revocation_list(ByteView file);

// Throws Errc::kMalformedList for a list of revocations with nothing in it, not even a comment.
void require_not_blank(ByteView list);

// Every run of hex digits in a comment that is long enough for a fingerprint, in lower case. A list whose
// last line had no end hides the next fingerprint that is appended to it there.
std::string commented_digits(ByteView file);

// As PublicKey::parse. But a key that is passed over would stay trusted, so this refuses a file that shows
// the start of another, in any form.
std::vector<PublicKey> parse_keys_to_revoke(ByteView file);

// The error for a list that has a signer's key in such a place.
Error named_in_comment(const std::string& list, const std::string& key);

// What follows a fingerprint on its line, to record a reason. Nothing in it can end the line, or pass for a
// fingerprint that was meant to be revoked. Throws Errc::kUsage unless the reason is one line of text.
std::string revocation_comment(std::string_view reason);

}  // namespace pqsig
