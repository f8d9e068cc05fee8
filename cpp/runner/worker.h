// The worker's side: prepares the harness, then runs the ops that the parent sends.
#pragma once

namespace optest::runner {

[[noreturn]] void serve_parent();

}  // namespace optest::runner
