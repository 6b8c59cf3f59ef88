#!/usr/bin/env bash
# Draws the manual's pictures again.
set -euo pipefail
cd "$(dirname "$0")/.."

parts=$(mktemp -d)
trap 'rm -r "$parts"' EXIT

./run.sh fir "$parts" </dev/null # so that it opens no editor
convert "$parts/fir.png" -resize 2000x -quality 84 docs/pictures/world.jpg

scripts/gallery.sh

build/terrane new "$parts/aster.terrane" --seed=aster --no-people

# Draws a square, given its centre and half its side in kilometres.
square() {
  local name=$1 x=$2 y=$3 half=$4
  build/terrane render "$parts/aster.terrane" -o "$parts/$name.png" --width=450 \
    --window=$((x - half))000,$((y - half))000,$((x + half))000,$((y + half))000
}
square delta -306 72 50
square meanders 1096 406 15
square lakes 230 870 110
square fjords 330 1010 90
convert "$parts"/{delta,meanders,lakes,fjords}.png -shave 2x2 -bordercolor '#f4f0e6' -border 2 \
  +append -quality 82 docs/pictures/waters.jpg

build/terrane new "$parts/peopled.terrane" --seed=fir
read -r x y < <(build/terrane export "$parts/peopled.terrane" settlements -o "$parts/towns.geojson" &&
  sed -nE 's/.*"population":([0-9]+),"port":true.*"coordinates":\[(-?[0-9]+)[.0-9]*,(-?[0-9]+).*/\1 \2 \3/p' \
    "$parts/towns.geojson" | sort -rn | awk 'NR == 1 { print $2, $3 }')
for view in political:600000 atlas:30000 parchment:2400 atlas:480; do
  half=${view#*:}
  build/terrane render "$parts/peopled.terrane" -o "$parts/people$half.png" --style "${view%:*}" --width=800 \
    --window=$((x - half)),$((y - half * 2 / 3)),$((x + half)),$((y + half * 2 / 3))
done
montage "$parts"/people{600000,30000,2400,480}.png -tile 2x2 -geometry +2+2 -quality 82 docs/pictures/people.jpg

build/terrane new "$parts/island.terrane" --seed=isle --no-people --mode=flat --size=560x380km \
  --set flat.height=-1200 --set latitude.north=42 --set latitude.south=37
build/terrane apply "$parts/island.terrane" docs/examples/island.json
build/terrane render "$parts/island.terrane" -o "$parts/island.png" --width=1500
for half in 30000 5000 400; do
  build/terrane render "$parts/island.terrane" -o "$parts/near$half.png" --width=500 \
    --window=$((-21350 - half)),$((-1550 - half)),$((-21350 + half)),$((-1550 + half))
done
convert "$parts/island.png" \( "$parts"/near{30000,5000,400}.png +append \) -append \
  -quality 82 docs/pictures/island.jpg
