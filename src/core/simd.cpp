#include "core/simd.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>
#include <strings.h>

#include "core/error.hpp"

namespace terrane {
namespace {

std::string name_of(std::int64_t target) {
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  return hwy::TargetName(target);
}

/// Highway numbers its targets from the fastest up.
std::vector<std::int64_t> targets_in(std::int64_t mask) {
  std::vector<std::int64_t> targets;
  for (; mask != 0; mask &= mask - 1) targets.push_back(mask & -mask);
  return targets;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  static const std::int64_t kUsable = hwy::SupportedTargets() & HWY_TARGETS;
  std::vector<std::string> names;
  for (const std::int64_t target : targets_in(kUsable)) names.push_back(name_of(target));
  return names;
}

void limit_instruction_set(const std::string& name) {
  const std::vector<std::string> usable = instruction_sets();  // asked before any limit hides some
  for (const std::int64_t target : targets_in(HWY_TARGETS)) {
    if (strcasecmp(name.c_str(), name_of(target).c_str()) == 0) {
      hwy::DisableTargets(target - 1);
      return;
    }
  }
  throw InputError("'{}' is not an instruction set; this machine has {}", name,
                   fmt::join(usable, ", "));
}

}  // namespace terrane
