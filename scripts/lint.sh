#!/usr/bin/env bash
# Checks the layout of all C++ with clang-format, and its sense with clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install.sh build test lint
cmake --preset check >/dev/null

find src tests benchmarks -name '*.[ch]pp' -print0 | xargs -0 clang-format-19 --dry-run --Werror
# Every SIMD target has the same source, so one is checked.
find src tests benchmarks -name '*.cpp' -print0 |
  xargs -0 -n 1 -P "$(nproc)" clang-tidy-19 -p build --quiet \
    --extra-arg=-DHWY_COMPILE_ONLY_STATIC --extra-arg=-fno-caret-diagnostics
echo "Lint is clean."
