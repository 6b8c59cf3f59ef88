// The layers' colours as a picture of 256 × 6 pixels, for mix.glsl to look up.
import type { Legend, Legends, Rgb, Stop } from '../api/types';

export const paletteSize = { width: 256, height: 6 };
const black: Rgb = [0, 0, 0];

/** `place` counts stops, and may lie between two. */
function colourOfPlace(stops: Stop[], place: number): number[] {
  const below = Math.max(0, Math.min(stops.length - 2, Math.floor(place)));
  const [from = black, to = black] = stops.slice(below).map((stop) => stop.colour);
  const share = Math.max(0, Math.min(1, place - below));
  return from.map((channel, i) => channel + ((to[i] ?? 0) - channel) * share);
}

function colourOfValue(stops: Stop[], value: number): number[] {
  const below = stops.slice(1, -1).filter((stop) => stop.value <= value).length;
  const [from = 0, to = 1] = stops.slice(below).map((stop) => stop.value);
  return colourOfPlace(stops, below + (value - from) / (to - from));
}

export function paletteOf(legends: Legends): Uint8Array {
  const bar = (legend: Legend, index = 0) => legend.bars[index]?.stops ?? [];
  const evenly = (stops: Stop[]) => (i: number) =>
    colourOfPlace(stops, (i / 255) * (stops.length - 1));
  const byId = (legend: Legend) => (id: number) => legend.classes[id]?.colour ?? black;
  const rows = [
    (i: number) => colourOfValue(bar(legends.elevation), (i / 2 - 25) * Math.abs(i / 2 - 25)),
    (i: number) => colourOfValue(bar(legends.elevation, 1), (i / 25) ** 4),
    evenly(bar(legends.temperature)),
    evenly(bar(legends.precipitation)),
    byId(legends.biome),
    byId(legends.koppen),
  ];
  const columns = Array.from({ length: paletteSize.width }, (_, i) => i);
  return Uint8Array.from(
    rows.flatMap((colourAt) => columns.flatMap((i) => [...colourAt(i), 255])),
    Math.round,
  );
}
