// Where tiles lie. They are a quadtree, counted east and south from the lattice's origin.
import type { Lattice, Window } from '../api/types';

export const tilePx = 256;
export const gutterPx = 2;

export interface TileKey {
  level: number;
  column: number;
  row: number;
}

export const idOf = ({ level, column, row }: TileKey) => [level, column, row].join('/');

export const pixelM = (lattice: Lattice, level: number) => lattice.pixel_m * 2 ** -level;

/** The level whose pixels are nearest to this size. */
export function levelFor(lattice: Lattice, metres: number): number {
  const level = Math.round(Math.log2(lattice.pixel_m / metres));
  return Math.min(lattice.most_level, Math.max(lattice.least_level, level));
}

export const clipped = (a: Window, b: Window): Window => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];

export const isEmpty = ([west, south, east, north]: Window) => west >= east || south >= north;

export type Area = [left: number, top: number, width: number, height: number];

/** The squares of this size that cover a window. */
export function areaOver(lattice: Lattice, sideM: number, window: Window): Area {
  const [x, y] = lattice.origin;
  const left = Math.floor((window[0] - x) / sideM);
  const top = Math.floor((y - window[3]) / sideM);
  const right = Math.ceil((window[2] - x) / sideM);
  return [left, top, right - left, Math.ceil((y - window[1]) / sideM) - top];
}

export function keysOver(lattice: Lattice, level: number, window: Window): TileKey[] {
  if (isEmpty(window)) return [];
  const [left, top, width, height] = areaOver(lattice, tilePx * pixelM(lattice, level), window);
  return Array.from({ length: width * height }, (_, i) => ({
    level,
    column: left + (i % width),
    row: top + Math.floor(i / width),
  }));
}

export function windowOf(lattice: Lattice, { level, column, row }: TileKey): Window {
  const side = tilePx * pixelM(lattice, level);
  const [x, y] = lattice.origin;
  return [x + column * side, y - (row + 1) * side, x + (column + 1) * side, y - row * side];
}

export const parentOf = ({ level, column, row }: TileKey): TileKey => ({
  level: level - 1,
  column: column >> 1,
  row: row >> 1,
});

export const childrenOf = ({ level, column, row }: TileKey): TileKey[] =>
  [0, 1, 2, 3].map((i) => ({
    level: level + 1,
    column: 2 * column + (i & 1),
    row: 2 * row + (i >> 1),
  }));
