// An exception that escapes from here reaches JavaScript, which then discards the instance.
#include "wasm/glue.h"

#include <nlohmann/json.hpp>

#include "pqsig/error.h"
#include "wasm/inspect.h"

using namespace pqsig;
using nlohmann::json;

namespace {

const char* lend(const json& value) {
  static std::string text;
  text = value.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
  return text.c_str();
}

}  // namespace

const char* pqsig_wasm_signers(const pqsig_verifier* verifier) {
  json signers = json::array();
  while (const pqsig_signer* signer = pqsig_verifier_signer(verifier, signers.size())) {
    signers.push_back({{"fingerprint", signer->fingerprint},
                       {"scheme", signer->scheme},
                       {"holder", signer->holder},
                       {"comment", signer->comment},
                       {"created", signer->created},
                       {"expires", signer->expires}});
  }
  return lend(signers);
}

const char* pqsig_wasm_printable(const char* text, size_t text_size) {
  return lend(escape_for_terminal({text, text_size}));
}

bool pqsig_wasm_needs_inspection(const char* name, const void* start, size_t start_size, double file_size) {
  return wasm::needs_inspection(name, {static_cast<const uint8_t*>(start), start_size},
                                static_cast<uint64_t>(file_size));
}

const char* pqsig_wasm_inspect(const char* name, const void* file, size_t file_size) {
  const wasm::Inspection found = wasm::inspect(name, {static_cast<const uint8_t*>(file), file_size});
  json folders = json::array();
  for (const auto& [folder, paths] : found.folders) folders.push_back({{"name", folder}, {"paths", paths}});
  return lend({{"kind", found.kind},
               {"isBare", found.is_bare},
               {"problem", found.problem},
               {"fingerprints", found.fingerprints},
               {"files", found.files},
               {"folders", folders}});
}
