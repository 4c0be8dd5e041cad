// Ending tidily on any signal that can be caught.
#pragma once

namespace pqsig::app {

// Each signal that would end the process still does, but only once no temporary file is on disk.
void catch_fatal_signals();

// Sets what else is undone first; null for nothing. It runs inside the handler.
void on_fatal_signal(void (*undo)());

}  // namespace pqsig::app
