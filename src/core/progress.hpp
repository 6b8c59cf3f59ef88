#pragma once

#include <functional>

namespace terrane {

/// Told the share of long work that is done, from 0 to 1. It cancels the work by throwing.
using Progress = std::function<void(double)>;

inline void ignore_progress(double /*done*/) {}

}  // namespace terrane
