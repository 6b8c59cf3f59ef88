#!/usr/bin/env bash
# Draws the manual's pictures again.
set -euo pipefail
cd "$(dirname "$0")/.."

rm -f out/fir.terrane
./run.sh fir
convert out/fir.png -resize 2000x -quality 84 docs/pictures/world.jpg
