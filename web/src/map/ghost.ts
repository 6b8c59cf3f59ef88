// An edit as it is shown from its first touch until the tiles hold it.
import { effect } from '@preact/signals';
import { intersects } from 'ol/extent';
import type Feature from 'ol/Feature';
import { request } from '../api/client';
import { ignore, merged } from '../api/timing';
import type { Edit, Mark, Receipt } from '../api/types';
import type { Editor } from '../editor';
import { complain } from '../state/notices';
import { text } from '../text';
import { boundsOf } from '../tools/geometry';
import { areaOver, isEmpty, levelFor, pixelM, type Area } from './lattice';
import type { PreviewSheet } from './renderer';

const mostPixels = 1.6e6; // a larger preview would lag behind the pen

export class Ghost {
  // One preview at a time, of the newest edit. A browser has six connections, and more previews
  // than the engine could keep up with would leave none for saving.
  private static newest: Ghost | undefined;
  private static readonly sendNewest = merged(async () => Ghost.newest?.send());

  private sheet: PreviewSheet | undefined;
  private lattice: { level: number; area: Area } | undefined;
  private next: Mark | undefined;
  private shownPoints = 0;
  private storedAt = Infinity;
  private isDropped = false;

  constructor(private readonly editor: Editor) {}

  /** Lines that the page draws by itself, at once. */
  outline(figures: Feature[]): void {
    this.editor.sketch.set(this, figures);
  }

  /** Has the engine show a mark's effect on the ground. Only the latest one that waits is sent. */
  preview(mark: Mark): void {
    this.next = mark;
    Ghost.newest = this;
    Ghost.sendNewest().catch(ignore); // the outline still shows, and saving reports any fault
  }

  async commit(edit: Edit, mark: Mark): Promise<Receipt | undefined> {
    const { world, terrain } = this.editor;
    this.next = undefined;
    terrain.focus = mark.points[mark.points.length >> 1];
    try {
      const misses = !intersects(boundsOf(mark), world.state.value.window);
      if (misses && edit.op !== 'update') throw new Error(text.tools.outside);
      const receipt = await world.edit(edit);
      this.storedAt = receipt.ground;
      if (this.sheet) this.sheet.ground = receipt.ground;
      const stop = effect(() => {
        if (terrain.shownGround.value < receipt.ground) return;
        queueMicrotask(() => {
          stop();
          this.drop();
        });
      });
      return receipt;
    } catch (error) {
      complain(error);
      this.drop();
      return undefined;
    }
  }

  drop(): void {
    this.isDropped = true;
    this.next = undefined;
    this.outline([]);
    this.dropSheet();
  }

  private dropSheet(): void {
    const { terrain } = this.editor;
    if (!this.sheet) return;
    terrain.previews.delete(this.sheet);
    terrain.renderer.releasePreview(this.sheet.texture);
    terrain.redraw();
    this.sheet = undefined;
  }

  private async send(): Promise<void> {
    const { world, terrain, map } = this.editor;
    const mark = this.next;
    if (!mark || isEmpty(map.window)) return;
    const lattice = this.latticeInView();
    const hasMoved = JSON.stringify(lattice) !== JSON.stringify(this.lattice);
    const shown = hasMoved ? 0 : this.shownPoints;
    this.shownPoints = 0; // if the answer is lost, the next one must be whole
    const response = await request(`${world.path}/preview`, {
      method: 'POST',
      query: { level: lattice.level, area: lattice.area.join(), shown },
      body: JSON.stringify([mark]),
    });
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (this.isDropped) return;

    if (hasMoved) this.dropSheet();
    this.lattice = lattice;
    this.sheet ??= this.makeSheet(lattice.level, lattice.area);
    if (response.headers.get('X-Whole') === '1') terrain.renderer.clearPreview(this.sheet.texture);
    const area = response.headers.get('X-Area')?.split(',').map(Number) as Area;
    terrain.renderer.patchPreview(this.sheet.texture, area, bytes);
    this.shownPoints = mark.points.length;
    terrain.redraw();
  }

  private latticeInView(): { level: number; area: Area } {
    const { map, world } = this.editor;
    const { lattice } = world.state.value;
    for (let level = levelFor(lattice, map.resolution.value); ; --level) {
      const area = areaOver(lattice, pixelM(lattice, level), map.window);
      if (area[2] * area[3] <= mostPixels) return { level, area };
    }
  }

  private makeSheet(level: number, [left, top, width, height]: Area): PreviewSheet {
    const { terrain, world } = this.editor;
    const { lattice } = world.state.value;
    const metres = pixelM(lattice, level);
    const [west, north] = [lattice.origin[0] + left * metres, lattice.origin[1] - top * metres];
    const sheet: PreviewSheet = {
      texture: terrain.renderer.makePreview(width, height),
      window: [west, north - height * metres, west + width * metres, north],
      ground: this.storedAt,
    };
    terrain.previews.add(sheet);
    return sheet;
  }
}
