#pragma once

#include <stdexcept>
#include <string>

#include "core/progress.hpp"

namespace terrane {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted; nothing was written") {}
};

/// Makes Ctrl-C and termination stop work at its next report of progress, so that it can clean up.
void catch_interrupts();

/// Reports on standard error once work has run for a second: in place on a terminal, and
/// otherwise as a line for each tenth. Throws Interrupted after an interrupt.
Progress progress_line(const std::string& label);

}  // namespace terrane
