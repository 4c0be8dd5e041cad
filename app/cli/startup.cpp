#include "cli/startup.h"

#include <openssl/crypto.h>

#include "base/openssl.h"
#include "kernels/backend.h"
#include "os/lock.h"
#include "os/paths.h"
#include "os/process.h"
#include "output/console.h"
#include "pqsig/version.h"

namespace pqsig::app {

void prepare_library() {
  on_lock_wait(console::waiting_for_lock);
  ossl::start_lean();
}

void explain_escaped_quote(const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    const std::string folder = word.substr(0, word.find('"'));
    if (folder == word || !is_directory(folder) || name_exists(word)) continue;
    console::error_hint(
        "a backslash before a closing quotation mark makes that mark part of the argument; write \"" +
        folder + "\", without the final backslash");
  }
}

std::string version_text() {
  std::string text = "pqsig " + std::string(version()) + "\n";
#ifdef PQSIG_SELF_CONTAINED
  text += "self-contained, with " + std::string(OpenSSL_version(OPENSSL_VERSION)) + "\n";
#endif
  return text;
}

std::string describe_resources(const CommonArguments& common) {
  return std::string(to_string(kernels::active_backend())) + " kernels, up to " +
         std::to_string(thread_count(common.threads)) + " threads";
}

}  // namespace pqsig::app
