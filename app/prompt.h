// Asking for a passphrase, without echo.
#pragma once

#include <string>

#include "pqsig/bytes.h"

namespace pqsig::app {

// Whether stdin or stderr is a terminal. Without one, nothing may prompt.
bool can_prompt();

// For a run by git, which takes both streams: from now on the controlling terminal counts too.
void prompt_past_redirections();

SecretBytes ask_passphrase(const std::string& question);

// Asks twice, unless the first answer is empty. Throws Errc::kPassphrase if the two differ.
SecretBytes ask_new_passphrase(const std::string& question);

}  // namespace pqsig::app
