// The tools that add features, masks, rivers and springs.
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
    toolbox.setValue('name', undefined); // a name is for one feature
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
  readonly wheel = resize;

  protected show(points: Point[]): void {
    this.draft.show(this.editor.toolbox.markOf(points), points.length >= this.leastPoints);
  }

  protected finish(points: Point[]): void {
    this.draft.commit(this.editor.toolbox.markOf(points));
  }

  protected clear(): void {
    this.draft.drop();
  }
}

/** For kinds of one point. A spring that is dragged replaces the one where the drag began. */
export class SpotGesture implements Gesture {
  private readonly draft: Draft;
  private start: Point | undefined;
  readonly wheel = resize;

  constructor(private readonly editor: Editor) {
    this.draft = new Draft(editor);
  }

  down(touch: Touch): boolean {
    this.start = touch.at;
    this.drag([touch]);
    return true;
  }

  drag(touches: Touch[]): void {
    const at = touches.at(-1)?.at;
    if (at && this.start)
      this.draft.show(this.editor.toolbox.markOf([at]), true, this.replaced(at));
  }

  up({ at }: Touch): void {
    if (!this.start) return;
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
