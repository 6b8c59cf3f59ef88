#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

#include "core/error.hpp"

namespace terrane {

/// A stranger's text could hold a terminal's commands.
inline std::string harmless(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, '?');
  return text;
}

inline void print(const std::string& text) {
  if (std::fputs(harmless(text).c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    throw SystemError("cannot write to standard output");
  }
}

/// A line for the user, which is no part of the result.
inline void tell(const std::string& line) { fmt::print(stderr, "{}\n", harmless(line)); }

/// After an edit, with the file's `backup_trouble`.
inline void tell_of_backup(const std::string& trouble) {
  if (!trouble.empty()) tell("The edits are stored, but no backup: " + trouble);
}

}  // namespace terrane
