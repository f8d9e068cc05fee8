// A CPU allocator that makes memory faults visible and repeatable. New memory is filled with a
// pattern that reads as NaN or -1, and has guard zones that absorb and record short overruns.
#pragma once

namespace optest {

constexpr unsigned char kUnwrittenByte = 0xff;

void install_guarded_allocator();

// Whether a block that was freed since the last call had been written outside its bounds.
bool take_overrun();

}  // namespace optest
