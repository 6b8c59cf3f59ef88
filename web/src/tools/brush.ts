import type { Mark, Point } from '../api/types';
import type { Editor } from '../editor';
import { Ghost } from '../map/ghost';
import { brushPx, scaleBrush } from '../state/preferences';
import { band } from './figures';
import { gap } from './geometry';
import type { Gesture, Touch } from './gesture';

const mostPoints = 20_000; // the engine's limit
/** These change no ground, so the page previews them by itself. */
const washes: Record<string, string | undefined> = {
  rain: 'rgba(70, 130, 200, 0.35)',
  erase_biome: 'rgba(255, 255, 255, 0.4)',
};

interface Stroke {
  ghost: Ghost;
  brush: Mark;
  points: Point[];
  pressure: number[];
}

export class BrushGesture implements Gesture {
  private stroke: Stroke | undefined;

  constructor(private readonly editor: Editor) {}

  down({ at, pressure }: Touch): boolean {
    const brush = this.editor.toolbox.markOf([at]);
    this.stroke = { ghost: new Ghost(this.editor), brush, points: [at], pressure: [pressure] };
    this.show(this.stroke);
    return true;
  }

  drag(touches: Touch[]): void {
    const stamped = touches.filter((touch) => this.stamp(touch, Math.max(3, brushPx.value / 5)));
    if (this.stroke && stamped.length > 0) this.show(this.stroke);
  }

  up(touch: Touch): void {
    if (!this.stroke) return;
    // A lifted pen reports no pressure.
    this.stamp({ ...touch, pressure: this.stroke.pressure.at(-1) ?? 1 }, 1.5);
    const mark = markOf(this.stroke);
    void this.stroke.ghost.commit(mark, mark);
    this.stroke = undefined;
  }

  wheel(factor: number, isShifted: boolean): boolean {
    if (isShifted && !this.stroke) scaleBrush(factor);
    return isShifted;
  }

  key({ key }: KeyboardEvent): boolean {
    return key === 'Escape' && this.undo();
  }

  undo(): boolean {
    if (!this.stroke) return false;
    this.cancel();
    return true;
  }

  cancel(): void {
    this.stroke?.ghost.drop();
    this.stroke = undefined;
  }

  /** Adds a point if the pointer has come far enough, or a resting pen is pressed harder. */
  private stamp({ at, pressure }: Touch, spacingPx: number): boolean {
    const stroke = this.stroke;
    if (!stroke || stroke.points.length >= mostPoints) return false;
    const isFar =
      gap(stroke.points.at(-1) ?? at, at) >= spacingPx * this.editor.map.resolution.value;
    if (!isFar && pressure < (stroke.pressure.at(-1) ?? 1) + 0.08) return false;
    stroke.points.push(at);
    stroke.pressure.push(pressure);
    return true;
  }

  private show(stroke: Stroke): void {
    const mark = markOf(stroke);
    const biome = this.editor.world.state.value.biomes.find(({ name }) => name === mark.biome);
    const wash = biome ? `${biome.colour}b0` : washes[mark.brush ?? ''];
    stroke.ghost.outline([band(mark, wash ?? 'rgba(255, 255, 255, 0.1)')]);
    if (!wash) stroke.ghost.preview(mark);
  }
}

function markOf({ brush, points, pressure }: Stroke): Mark {
  const mark = { ...brush, points: [...points] };
  return pressure.every((share) => share === 1) ? mark : { ...mark, pressure: [...pressure] };
}
