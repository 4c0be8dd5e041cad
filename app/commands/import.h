#pragma once

#include "commands/keygen.h"

namespace pqsig::app {

struct ImportArguments {
  std::string path;
  KeygenArguments storage;
};

int run_import(const ImportArguments& arguments, const CommonArguments& common);

}  // namespace pqsig::app
