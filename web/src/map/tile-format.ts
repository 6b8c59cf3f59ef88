// The bytes of data tiles, as src/render/data_tile.cpp writes them.
import { gutterPx, tilePx } from './lattice';

export const sidePx = tilePx + 2 * gutterPx;
export const streamBytes = 24;
const headerBytes = 28;
const planeCount = 5;

export interface TileData {
  column: number;
  row: number;
  lowestM: number;
  stepM: number;
  contourIntervalM: number;
  /** Each holds one pixel, or all of them. */
  planes: Uint8Array[];
  streams: Uint8Array;
}

/** Yields each tile as soon as it has arrived. */
export async function* readTiles(body: ReadableStream<Uint8Array>): AsyncGenerator<TileData> {
  const reader = body.getReader();
  let rest: Uint8Array = new Uint8Array();
  const take = async (count: number) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count;) {
      if (rest.length === 0) {
        const chunk = await reader.read();
        if (chunk.done) return bytes.subarray(0, filled);
        rest = chunk.value;
      }
      const part = rest.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      rest = rest.subarray(part.length);
    }
    return bytes;
  };

  for (let head = await take(headerBytes); head.length > 0; head = await take(headerBytes)) {
    const header = new DataView(head.buffer);
    const isEven = (plane: number) => (header.getInt32(8, true) >> plane) & 1;
    const planes = [];
    for (let i = 0; i < planeCount; ++i) planes.push(await take(isEven(i) ? 4 : 4 * sidePx ** 2));
    yield {
      column: header.getInt32(0, true),
      row: header.getInt32(4, true),
      lowestM: header.getFloat32(16, true),
      stepM: header.getFloat32(20, true),
      contourIntervalM: header.getFloat32(24, true),
      planes,
      streams: await take(streamBytes * header.getInt32(12, true)),
    };
  }
}
