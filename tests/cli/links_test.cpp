#include "cli/shell.h"

namespace pqsig::test {

TEST_CASE("a folder and a link to it in another letter case are signed", "[cli][links]") {
  const Shell shell;
  shell.ok("mkdir -p sdk/Include; touch sdk/Include/a.h; ln -s Include sdk/include; pqsig sign -k k.key sdk");
  shell.verifies_as("ok", "-p k.pub sdk");
}

}  // namespace pqsig::test
