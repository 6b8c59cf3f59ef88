#!/usr/bin/env bash
# Builds Terrane, makes a world, and draws it above a strip of ever closer views.
# In a terminal it then opens the world in the editor.
# Usage: ./run.sh [SEED [FOLDER]]
# The folder, by default out, counts from the top of the checkout.
set -euo pipefail
cd "$(dirname "$0")"

scripts/install.sh build run
cmake --preset release >/dev/null
cmake --build --preset release --parallel "$(nproc)"

seed=${1:-fir}
folder=${2:-out}
name=$folder/${seed//[^[:alnum:]_-]/_}
world=$name.terrane
mkdir -p "$folder"
# An existing world may hold its owner's work, so it is drawn and not replaced.
[[ -e $world ]] || build/terrane new "$world" --seed="$seed"

parts=$(mktemp -d)
trap 'rm -r "$parts"' EXIT
build/terrane render "$world" -o "$parts/world.png" --width=3000

IFS=, read -r x y < <(build/terrane info "$world" | sed -n 's/^landmarks\.[a-z_]* *//p' | tail -n 1)
views=()
for half in 150000 18750 2400 450 75; do # metres; from 500 m to 0.25 m a pixel
  build/terrane render "$world" -o "$parts/$half.png" --width=600 \
    --window=$((x - half)),$((y - half)),$((x + half)),$((y + half))
  views+=("$parts/$half.png")
done
convert "$parts/world.png" \
  \( "${views[@]}" -shave 3x3 -bordercolor '#f4f0e6' -border 3 +append \) -append "$name.png"

echo "Wrote $name.png: the world $world, then views 300 km to 150 m wide around $x,$y."

if [[ -t 0 && -t 1 ]]; then build/terrane edit "$world"; fi
