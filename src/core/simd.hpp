// Chooses the instruction set for the vector kernels. No choice changes a result.
#pragma once

#include <string>
#include <vector>

namespace terrane {

/// The sets that this build has and this processor runs, fastest first and "scalar" last.
std::vector<std::string> instruction_sets();

/// Uses nothing faster than the named set. Call it while no other thread is at work.
void limit_instruction_set(const std::string& name);

}  // namespace terrane
