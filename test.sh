#!/usr/bin/env bash
# Builds Terrane and runs its tests. Arguments go to ctest, as in ./test.sh -R Rivers.
set -euo pipefail
cd "$(dirname "$0")"

scripts/install.sh build test
cmake --preset check >/dev/null
cmake --build --preset check --parallel "$(nproc)"
ctest --preset check --parallel "$(nproc)" "$@"
