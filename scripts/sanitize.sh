#!/usr/bin/env bash
# Runs all tests under ASan and UBSan, and those of the server, the tile cache and the exports of
# tiles under TSan. A first argument of `sanitize` or `threads` picks one; further ones go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."

presets=(sanitize threads)
(($# == 0)) || presets=("$1")
scripts/install.sh build test sanitize

status=0
for preset in "${presets[@]}"; do
  cmake --preset "$preset" >/dev/null
  cmake --build --preset "$preset" --parallel "$(nproc)"

  # Reports go to files, as many tests start the program and keep what it prints to themselves.
  reports=$PWD/build/$preset/reports
  rm -rf "$reports"
  mkdir "$reports"
  export ASAN_OPTIONS="log_path=$reports/report:halt_on_error=0"
  export LSAN_OPTIONS="suppressions=$PWD/tests/leaks.supp:print_suppressions=0"
  export UBSAN_OPTIONS="log_path=$reports/report:print_stacktrace=1"
  export TSAN_OPTIONS="log_path=$reports/report:suppressions=$PWD/tests/races.supp"
  ctest --preset "$preset" --parallel "$(nproc)" "${@:2}" || status=1
  if [[ -n $(ls "$reports") ]]; then
    cat "$reports"/* | grep '^SUMMARY' | sort | uniq -c || true
    echo "The reports are in $reports" >&2
    status=1
  fi
done
exit "$status"
