#!/usr/bin/env bash
# Builds Terrane, and tests the engine and then the editor in Chromium.
# With arguments it tests only the engine, and gives them to ctest, as in ./test.sh -R Rivers.
set -euo pipefail
cd "$(dirname "$0")"

scripts/install.sh build test
cmake --preset check >/dev/null
cmake --build --preset check --parallel "$(nproc)"
ctest --preset check --parallel "$(nproc)" "$@"
(($# > 0)) || npm --prefix web test
