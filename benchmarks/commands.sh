#!/usr/bin/env bash
# Times whole commands, best of three, and holds them against the targets in docs/speed.md.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install.sh build benchmark
cmake --preset release >/dev/null
cmake --build --preset release >/dev/null
terrane=$PWD/build/terrane
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# Prints a row, and leaves its figures in $seconds and $kilobytes.
measure() {
  rm -f times
  for _ in $(seq "${runs:-3}"); do /usr/bin/time -a -o times -f '%e %M' bash -c "$2" 2>/dev/null; done
  read -r seconds kilobytes < <(sort -n times)
  printf '%-44s %6.2f s %5d MB\n' "$1" "$seconds" $((kilobytes * 1024 / 1000000))
}

missed=0
target() {
  awk "BEGIN { printf \"    %s: %.2f (at most %s)\n\", \"$1\", $2, $3; exit !(($2) <= $3) }" || missed=1
}

map="rm -f w.terrane && '$terrane' new w.terrane --seed fir --no-people && '$terrane' render w.terrane -o map.png"
measure "new and a 4000x2400 PNG" "$map --width=4000"
map_s=$seconds map_kb=$kilobytes
target "memory, MB" "$kilobytes * 1024 / 1e6" 300
measure "the same with ten times the pixels" "$map --width=12649"
target "times as long" "$seconds / $map_s" 11
target "times the memory" "$kilobytes / $map_kb" 2

IFS=, read -r x y < <("$terrane" info w.terrane | sed -n 's/^landmarks.mountain_river *//p')
window() { echo "--width=1024 --window=$((x - $1)),$((y - $1)),$((x + $1)),$((y + $1))"; }
for job in "export w.terrane elevation -o heights.tif" "render w.terrane -o view.png"; do
  measure "${job%% *} 1024x1024 at 1 km a pixel" "'$terrane' $job $(window 512000)"
  wide_s=$seconds
  measure "${job%% *} 1024x1024 at 0.25 m a pixel" "'$terrane' $job $(window 128)"
  target "extra time, in whole maps" "($seconds - $wide_s) / $map_s" 0.3
done
# Strokes of twelve points, or named pins, scattered over the world.
edits() {
  awk -v kind="$1" -v count="$2" 'BEGIN {
    srand(1)
    for (i = 0; i < count; i++) {
      x = 3.6e6 * (rand() - 0.5); y = 2e6 * (rand() - 0.5)
      printf "%s{", i ? "," : "["
      if (kind == "pins") printf "\"op\": \"add\", \"kind\": \"pin\", \"name\": \"Place %d\"", i
      else printf "\"op\": \"stroke\", \"brush\": \"%s\", \"height\": 40, \"radius\": %d",
                  i % 3 ? "raise" : "lower", 5000 + 55000 * rand()
      printf ", \"points\": [[%d, %d]", x, y
      for (j = 1; j < 12 && kind != "pins"; j++)
        printf ", [%d, %d]", x += 28000 * (rand() - 0.5), y += 28000 * (rand() - 0.5)
      printf "]}"
    }
    print "]"
  }'
}
for load in "strokes 7500" "strokes 75000" "pins 1000" "pins 10000"; do
  read -r kind count <<<"$load"
  cp w.terrane loaded.terrane
  edits "$kind" "$count" >edits.json
  "$terrane" apply loaded.terrane edits.json >/dev/null
  measure "a 4000x2400 PNG with $count $kind" "'$terrane' render loaded.terrane -o map.png --width=4000"
done
for style in atlas parchment; do
  runs=1 measure "a 30000x18000 PNG in $style" "$map --width=30000 --style $style --with all"
  target "memory, MB" "$kilobytes * 1024 / 1e6" 1000
done
exit $missed
