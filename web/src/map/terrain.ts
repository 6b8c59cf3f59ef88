// The map's own layer: picks the tiles for each frame, and has them drawn.
import { computed, effect, signal } from '@preact/signals';
import { buffer, getCenter } from 'ol/extent';
import type { FrameState } from 'ol/Map';
import type { Catalogue, Point, Window } from '../api/types';
import { layer, look } from '../state/preferences';
import type { World } from '../state/world';
import { text } from '../text';
import { canvasLayer } from './canvas-layer';
import { clipped, keysOver, levelFor, pixelM, tilePx, windowOf, type TileKey } from './lattice';
import { mostPreviews, Renderer, type PreviewSheet, type Scene } from './renderer';
import { TileStore } from './tile-store';

export class Terrain {
  private readonly canvas = document.createElement('canvas');
  readonly layer = canvasLayer(this.canvas, (frame) => this.render(frame));
  readonly renderer: Renderer;
  /** The oldest revision on the screen, or 0 while stand-ins are. */
  readonly shownGround = signal(0);
  readonly previews = new Set<PreviewSheet>();
  /** Where tiles are wanted first, if it is in view. */
  focus: Point | undefined;
  readonly look = computed(() =>
    Object.fromEntries(
      this.catalogue.looks.map((dial) => [dial.key, look.value[dial.key] ?? Number(dial.default)]),
    ),
  );
  private readonly store: TileStore;
  private scene: Scene | undefined;
  private drawnView = '';
  private isLost = false;

  constructor(
    private readonly world: World,
    private readonly catalogue: Catalogue,
  ) {
    const gl = this.canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!gl) throw new Error(text.trouble.noWebgl);
    this.renderer = new Renderer(gl);
    const { least_level } = world.state.value.lattice;
    this.store = new TileStore(world.path, this.renderer, least_level, this.redraw);
    this.canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // or the browser would not give it back
      this.isLost = true;
      this.shownGround.value = 0;
      this.store.want([], 0);
    });
    this.canvas.addEventListener('webglcontextrestored', () => {
      this.isLost = false;
      this.store.forget();
      this.previews.clear();
      this.renderer.rebuild();
      this.redraw();
    });
  }

  /** Redraws whenever what it shows changes. */
  follow(): void {
    const shown = [this.look, layer, this.world.ground, this.world.findings];
    effect(() => {
      for (const part of shown) void part.value;
      this.redraw();
    });
  }

  readonly redraw = () => {
    this.drawnView = '';
    this.layer.changed();
  };

  /** A copy of a window of the screen. */
  snapshot([west, south, east, north]: Window): HTMLCanvasElement {
    const copy = document.createElement('canvas');
    if (!this.scene) return copy;
    const { view, size } = this.scene;
    const perM = size[0] / (view[2] - view[0]);
    copy.width = Math.round((east - west) * perM);
    copy.height = Math.round((north - south) * perM);
    this.renderer.draw(this.scene); // a WebGL canvas can be read only in the task that drew it
    const [left, top] = [(view[0] - west) * perM, (north - view[3]) * perM];
    copy.getContext('2d')?.drawImage(this.canvas, Math.round(left), Math.round(top));
    return copy;
  }

  private render({ extent, size: [width = 0, height = 0], pixelRatio, viewState }: FrameState) {
    // A frame in which only handles or trails have changed costs the map nothing.
    const viewKey = [extent, pixelRatio].join();
    if (this.isLost || !extent || viewKey === this.drawnView) return;
    this.drawnView = viewKey;

    const { lattice, window: world } = this.world.state.peek();
    const view = extent as Window;
    // A dense screen gets half its due of pixels: edges stay sharp, as they are drawn from distances.
    const level = levelFor(lattice, viewState.resolution / Math.sqrt(pixelRatio));
    const keys = this.nearestFirst(keysOver(lattice, level, clipped(view, world)), view);
    this.store.want(this.withStandIns(keys, level, view), this.world.ground.peek());
    const slots = keys.flatMap((key) => this.store.slotsFor(key));
    this.scene = {
      lattice,
      world,
      view,
      size: [Math.round(width * pixelRatio), Math.round(height * pixelRatio)],
      pixelRatio,
      slots,
      previews: [...this.previews].slice(-mostPreviews),
      layer: layer.peek(),
      legends: this.world.findings.peek()?.layers,
      look: this.look.peek(),
    };
    this.renderer.draw(this.scene);
    const isWhole =
      slots.length === keys.length && slots.every(({ tile }) => tile.key.level === level);
    this.shownGround.value = isWhole ? Math.min(...slots.map(({ tile }) => tile.ground)) : 0;
  }

  private nearestFirst(keys: TileKey[], view: Window): TileKey[] {
    const { lattice } = this.world.state.peek();
    const [x, y] = this.focus ?? [NaN, NaN];
    const inView = x > view[0] && x < view[2] && y > view[1] && y < view[3];
    const [fromX = 0, fromY = 0] = inView ? [x, y] : getCenter(view);
    const gap = (key: TileKey) => {
      const [atX = 0, atY = 0] = getCenter(windowOf(lattice, key));
      return Math.hypot(atX - fromX, atY - fromY);
    };
    return keys.sort((a, b) => gap(a) - gap(b));
  }

  /** Adds the whole world's tile, and coarse ones around the view, for the next pan or zoom. */
  private withStandIns(keys: TileKey[], level: number, view: Window): TileKey[] {
    const { lattice, window: world } = this.world.state.peek();
    const root = { level: lattice.least_level, column: 0, row: 0 };
    if (level === root.level) return [root];
    const coarse = level - 2;
    const around = buffer(view, (tilePx * pixelM(lattice, coarse)) / 2) as Window;
    const spare = coarse > root.level ? keysOver(lattice, coarse, clipped(around, world)) : [];
    return this.store.has(root) ? [...keys, ...spare, root] : [root, ...keys, ...spare];
  }
}
