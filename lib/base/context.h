#pragma once

#include <string>

#include "pqsig/error.h"

namespace pqsig {

// Runs `action`, putting "SOURCE: " before the message of any Error that it throws.
template <class Action>
auto naming(const std::string& source, Action&& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.code(), source + ": " + error.what(), error.hint());
  }
}

}  // namespace pqsig
