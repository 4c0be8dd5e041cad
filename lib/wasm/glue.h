// What the module exports beside pqsig/c.h. Each text is JSON, and lasts until the next of these calls.
#pragma once

#include <cstddef>

#include "pqsig/c.h"

extern "C" {

// Every pqsig_verifier_signer, as an array.
const char* pqsig_wasm_signers(const pqsig_verifier* verifier);

// The text as escape_for_terminal writes it.
const char* pqsig_wasm_printable(const char* text, size_t text_size);

// These two are those of wasm/inspect.h.
bool pqsig_wasm_needs_inspection(const char* name, const void* start, size_t start_size, double file_size);
const char* pqsig_wasm_inspect(const char* name, const void* file, size_t file_size);
}
