// The tiles at hand, and the requests for more.
import { request } from '../api/client';
import { sleep } from '../api/timing';
import { childrenOf, idOf, parentOf, type TileKey } from './lattice';
import type { GpuTile, Renderer } from './renderer';
import { readTiles } from './tile-format';

const batchTiles = 6;
const mostRequests = 2; // one is drawn while the other travels
const spareTiles = 90; // beyond those wanted; each is up to 1.4 MB
const nearLevels = 2;

export interface Tile {
  key: TileKey;
  /** The revision that it shows. */
  ground: number;
  gpu: GpuTile;
}

/** A square of the map, and the tile that fills it for now. */
export interface Slot {
  key: TileKey;
  tile: Tile;
}

interface Batch {
  missing: Set<string>;
  control: AbortController;
}

export class TileStore {
  /** In order of last use. */
  private readonly tiles = new Map<string, Tile>();
  private readonly batches = new Set<Batch>();
  private wanted: TileKey[] = [];
  private ground = 0;

  constructor(
    private readonly path: string,
    private readonly renderer: Renderer,
    private readonly leastLevel: number,
    private readonly onTile: () => void,
  ) {}

  isFresh(key: TileKey): boolean {
    return (this.tiles.get(idOf(key))?.ground ?? -1) >= this.ground;
  }

  has(key: TileKey): boolean {
    return this.tiles.has(idOf(key));
  }

  /** The most urgent come first. Requests for nothing among them are cancelled. */
  want(keys: TileKey[], ground: number): void {
    this.wanted = keys;
    this.ground = ground;
    const ids = new Set(keys.map(idOf));
    for (const { missing, control } of this.batches) {
      if (missing.size > 0 && ![...missing].some((id) => ids.has(id))) control.abort();
    }
    for (const [id, tile] of this.tiles) {
      if (this.tiles.size <= ids.size + spareTiles) break;
      if (ids.has(id)) continue;
      this.renderer.release(tile.gpu);
      this.tiles.delete(id);
    }
    this.pump();
  }

  /** For a lost context, which takes the textures with it. */
  forget(): void {
    this.tiles.clear();
  }

  /** The best there is for a square: its own tile, else finer ones, else a coarser one. */
  slotsFor(key: TileKey): Slot[] {
    const tile = this.standIn(key);
    const children = childrenOf(key).map((child) => ({
      key: child,
      tile: this.tiles.get(idOf(child)),
    }));
    const isBetter = (child?: Tile) =>
      child && (!tile || child.ground > tile.ground - (tile.key.level < key.level ? 1 : 0));
    const parts = children.some((child) => isBetter(child.tile)) ? children : [{ key, tile }];
    return parts.flatMap((part) => {
      const best = isBetter(part.tile) ? part.tile : tile;
      return best ? [{ key: part.key, tile: this.touched(best) }] : [];
    });
  }

  /** A newer tile wins over a finer one, unless it is much coarser. */
  private standIn(key: TileKey): Tile | undefined {
    let best: Tile | undefined;
    for (let at = key; at.level >= this.leastLevel; at = parentOf(at)) {
      if (best && at.level < key.level - nearLevels) break;
      const tile = this.tiles.get(idOf(at));
      if (tile && tile.ground > (best?.ground ?? -1)) best = tile;
    }
    return best;
  }

  private touched(tile: Tile): Tile {
    this.tiles.delete(idOf(tile.key));
    this.tiles.set(idOf(tile.key), tile);
    return tile;
  }

  private pump(): void {
    while (this.batches.size < mostRequests) {
      const asked = new Set([...this.batches].flatMap((batch) => [...batch.missing]));
      const needed = this.wanted.filter((key) => !this.isFresh(key) && !asked.has(idOf(key)));
      const level = needed[0]?.level;
      if (level === undefined) return;
      void this.fetch(level, needed.filter((key) => key.level === level).slice(0, batchTiles));
    }
  }

  private async fetch(level: number, keys: TileKey[]): Promise<void> {
    const batch = { missing: new Set(keys.map(idOf)), control: new AbortController() };
    this.batches.add(batch);
    try {
      const query = { level, at: keys.map(({ column, row }) => [column, row].join()) };
      const response = await request(`${this.path}/tiles`, { query, signal: batch.control.signal });
      const ground = Number(response.headers.get('X-Ground'));
      for await (const data of readTiles(response.body ?? new Blob().stream())) {
        const key = { level, column: data.column, row: data.row };
        batch.missing.delete(idOf(key));
        const old = this.tiles.get(idOf(key));
        if (old && old.ground >= ground) continue;
        if (old) this.renderer.release(old.gpu);
        this.touched({ key, ground, gpu: this.renderer.upload(data) });
        this.onTile();
      }
    } catch {
      if (!batch.control.signal.aborted) await sleep(1000); // `link` shows the trouble
    }
    this.batches.delete(batch);
    this.pump();
  }
}
