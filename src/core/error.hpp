#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace terrane {

/// The user's input is wrong. The message gives the place, the value and what is allowed.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The machine let us down: a full disk, or a folder that cannot be written.
class SystemError : public std::runtime_error {
 public:
  template <class... Args>
  explicit SystemError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Checks an invariant of our own, in release builds too.
inline void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(invariant);
}

}  // namespace terrane
