// The tools that add features, masks, rivers and springs.
import { restMs } from '../api/timing';
import type { Mark, Point } from '../api/types';
import type { Editor } from '../editor';
import { Ghost } from '../map/ghost';
import { scaleBrush } from '../state/preferences';
import { accent, handles, line, outline } from './figures';
import { gap } from './geometry';
import { gripPx, type Gesture, type Touch } from './gesture';
import { LineGesture } from './line';

const waters = ['river', 'spring', 'dry_spring'];

export const shapesGround = (mark: Mark) => !waters.includes(mark.kind ?? '');

/** A mark that is being laid out. */
class Draft {
  private ghost: Ghost | undefined;

  constructor(private readonly editor: Editor) {}

  show(mark: Mark, isComplete: boolean, from?: Point): void {
    this.ghost ??= new Ghost(this.editor);
    const lead = from ? [line([from, ...mark.points], '#fff'), handles([from])] : [];
    this.ghost.outline([...lead, ...outline(mark, true), handles(mark.points, 3.5, accent)]);
    if (isComplete && shapesGround(mark)) this.ghost.preview(mark);
  }

  commit(mark: Mark): void {
    const { toolbox } = this.editor;
    this.show(mark, false);
    void this.ghost?.commit(mark, mark).then((receipt) => {
      if (receipt) toolbox.selected.value = receipt.ids?.[0] ?? null;
    });
    this.ghost = undefined;
    toolbox.setValue('name', undefined, mark.kind); // a name is for one feature
  }

  drop(): void {
    this.ghost?.drop();
    this.ghost = undefined;
  }
}

function resize(factor: number, isShifted: boolean): boolean {
  if (isShifted) scaleBrush(factor);
  return isShifted;
}

export class FeatureGesture extends LineGesture {
  private readonly draft = new Draft(this.editor);
  private readonly tool = this.editor.toolbox.name.peek();
  readonly wheel = resize;

  protected show(points: Point[]): void {
    const { toolbox, map } = this.editor;
    toolbox.heldResolution.value ??= map.resolution.value;
    this.draft.show(toolbox.markOf(points, this.tool), points.length >= this.leastPoints);
  }

  protected complete(points: Point[]): void {
    this.draft.commit(this.editor.toolbox.markOf(points, this.tool));
    this.clear();
  }

  protected clear(): void {
    this.draft.drop();
    this.editor.toolbox.heldResolution.value = null;
  }
}

/** For kinds of one point. A spring that is dragged replaces the one where the drag began. */
export class SpotGesture implements Gesture {
  private readonly draft: Draft;
  private start: Point | undefined;
  private last: Touch | undefined;
  readonly wheel = resize;

  constructor(private readonly editor: Editor) {
    this.draft = new Draft(editor);
  }

  down(touch: Touch): boolean {
    const grip = gripPx * this.editor.map.resolution.value;
    const isDouble =
      this.last && touch.timeMs - this.last.timeMs < restMs && gap(touch.at, this.last.at) < grip;
    if (isDouble) return true;
    this.start = touch.at;
    this.drag([touch]);
    return true;
  }

  drag(touches: Touch[]): void {
    const at = touches.at(-1)?.at;
    if (at && this.start)
      this.draft.show(this.editor.toolbox.markOf([at]), true, this.replaced(at));
  }

  up(touch: Touch): void {
    if (!this.start) return;
    const { at } = (this.last = touch);
    const replaces = this.replaced(at);
    const radius = gripPx * this.editor.map.resolution.value;
    this.draft.commit({
      ...this.editor.toolbox.markOf([at]),
      ...(replaces && { replaces, radius }),
    });
    this.start = undefined;
  }

  cancel(): void {
    this.start = undefined;
    this.draft.drop();
  }

  private replaced(at: Point): Point | undefined {
    const { toolbox, map } = this.editor;
    const isDragged = this.start && gap(this.start, at) > gripPx * map.resolution.value;
    return toolbox.name.value === 'spring' && isDragged ? this.start : undefined;
  }
}
