// Undo and redo, which first show what they are about to change.
import { extend, getHeight, getWidth, intersects } from 'ol/extent';
import { requestJson } from '../api/client';
import { ignore, sleep } from '../api/timing';
import type { Mark, MarkChange, Window } from '../api/types';
import type { Editor } from '../editor';
import { announce, complain } from '../state/notices';
import { stepName, text } from '../text';
import { accent, band, line } from './figures';
import { boundsOf, pathOf } from './geometry';

const pauseMs = 300;
const flightPauseMs = 750;
const leastSeenPx = 6;

export class History {
  private turn = Promise.resolve();
  private waiting = 0;
  private highlighted: number | null = null;

  constructor(private readonly editor: Editor) {}

  /** The step that undo (-1) or redo (1) would pass, if there is one. */
  next(by: -1 | 1): number | null {
    const { step, last_step } = this.editor.world.state.value;
    const passed = by < 0 ? step : step + 1;
    return passed >= 1 && passed <= last_step ? passed : null;
  }

  /** Lights up what a step changed, and returns where that is. Null puts the light out. */
  async highlight(step: number | null): Promise<Window | undefined> {
    const { world, sketch } = this.editor;
    this.highlighted = step;
    sketch.set(this, []);
    if (step === null) return undefined;
    const route = `${world.path}/steps/${step}`;
    const changes = (await requestJson<MarkChange[]>(route).catch(ignore)) ?? [];
    if (this.highlighted !== step) return undefined;
    const marks = changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    // A setting changes all of the world.
    const [west, south, east, north] = world.state.value.window;
    const all: Mark = {
      op: 'add',
      kind: 'mask',
      points: [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
      ],
    };
    const shown = marks.length > 0 ? marks : [all];
    const wash = `rgba(255, 190, 60, ${marks.length > 0 ? '0.45' : '0.15'})`;
    sketch.set(
      this,
      shown.flatMap((mark) => [band(mark, wash), line(pathOf(mark), accent)]),
    );
    return shown.map(boundsOf).reduce((a, b) => extend(a, b) as Window);
  }

  move(by: -1 | 1): void {
    this.queue(async () => {
      const { world, map } = this.editor;
      const passed = this.next(by);
      if (passed === null) return;
      const isSeen = this.highlighted === passed;
      const bounds = await this.highlight(passed);
      // One who presses again and again wants to get on.
      if (bounds && this.waiting === 1) {
        const sidePx = Math.max(getWidth(bounds), getHeight(bounds)) / map.resolution.value;
        const isHidden = !intersects(bounds, map.window) || (sidePx > 0 && sidePx < leastSeenPx);
        if (isHidden) this.editor.showAround(bounds);
        await sleep(isHidden ? flightPauseMs : isSeen ? 0 : pauseMs);
      }
      // A stroke made meanwhile has moved the head, and must not be undone unseen.
      await world.outbox.drained();
      await world.sync();
      if (this.next(by) !== passed) throw new Error(text.history.overtaken);
      const summary = world.state.value.steps.find(({ step }) => step === passed)?.summary ?? '';
      await world.goTo(by < 0 ? passed - 1 : passed);
      announce((by < 0 ? text.history.undid : text.history.redid)(stepName(summary)));
    });
  }

  goTo(step: number): void {
    this.queue(async () => {
      await this.editor.world.goTo(step);
    });
  }

  private queue(job: () => Promise<void>): void {
    const { world, select } = this.editor;
    if (world.outbox.failure.value) {
      announce(text.history.unsaved);
      return;
    }
    select.finish();
    ++this.waiting;
    this.turn = this.turn
      .then(() => world.outbox.drained())
      .then(world.sync)
      .then(job)
      .catch(complain)
      .finally(() => {
        --this.waiting;
        void this.highlight(null);
      });
  }
}
