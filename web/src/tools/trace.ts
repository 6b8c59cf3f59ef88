// Moves, scales, turns and calibrates the reference picture.
import { effect, signal } from '@preact/signals';
import { boundingExtent } from 'ol/extent';
import { Polygon } from 'ol/geom';
import { restMs } from '../api/timing';
import type { Point, Window } from '../api/types';
import type { Editor } from '../editor';
import type { Placement } from '../map/reference';
import { announce } from '../state/notices';
import { text } from '../text';
import { accent, handles, line } from './figures';
import { bearing, between, closed, gap, minus, plus } from './geometry';
import { gripPx, nudgeOf, type Gesture, type Touch } from './gesture';

type Grip = 'move' | 'scale' | 'turn';

export class TraceGesture implements Gesture {
  /** The points picked so far, while calibrating. */
  readonly marks = signal<Point[] | null>(null);
  private hold: { grip: Grip; from: Point; first: Placement } | undefined;
  private timer = 0;

  constructor(private readonly editor: Editor) {}

  follow(): void {
    effect(() => {
      const frame = this.editor.toolbox.name.value === 'trace' ? this.frame() : undefined;
      const marks = this.marks.value;
      const figures = !frame
        ? []
        : marks
          ? [line(marks, accent), handles(marks)]
          : [
              line(closed(frame.corners), accent),
              line([frame.top, frame.knob], accent),
              handles(frame.corners),
              handles([frame.knob], 6, accent),
            ];
      this.editor.sketch.set(this, figures);
    });
  }

  down({ at }: Touch): boolean {
    const marks = this.marks.value;
    if (marks) {
      if (marks.length !== 1 || marks.some((mark) => gap(mark, at) > 0))
        this.marks.value = [...(marks.length < 2 ? marks : []), at];
      return true;
    }
    const [grip, first] = [this.gripAt(at), this.editor.reference.place.value];
    this.hold = grip && first ? { grip, from: at, first } : undefined;
    return this.hold !== undefined;
  }

  drag(touches: Touch[]): void {
    const at = touches.at(-1)?.at;
    if (!this.hold || !at) return;
    const { grip, from, first } = this.hold;
    const [before, now] = [minus(from, first.centre), minus(at, first.centre)];
    const turned = first.degrees + bearing(now) - bearing(before);
    const changes = {
      move: { centre: plus(first.centre, minus(at, from)) },
      scale: { width: Math.max(1, (first.width * Math.hypot(...now)) / Math.hypot(...before)) },
      turn: { degrees: ((turned + 540) % 360) - 180 },
    };
    this.editor.reference.move({ ...first, ...changes[grip] });
  }

  up(): void {
    this.hold = undefined;
    this.editor.reference.save();
  }

  hover({ at }: Touch): void {
    const grip = this.gripAt(at);
    const cursor = grip === 'move' ? 'move' : grip ? 'pointer' : '';
    this.editor.cursor.value = this.marks.value ? 'crosshair' : cursor;
  }

  wheel(factor: number, isShifted: boolean): boolean {
    const place = this.editor.reference.place.value;
    if (!isShifted || !place) return false;
    this.adjust({ ...place, width: place.width * factor });
    return true;
  }

  key(event: KeyboardEvent): boolean {
    const { reference, map } = this.editor;
    const [place, nudge] = [reference.place.value, nudgeOf(event)];
    if (place && nudge) {
      this.adjust({ ...place, centre: plus(place.centre, nudge, map.resolution.value) });
      return true;
    }
    if (event.key !== 'Escape' || !(this.marks.value ?? this.hold)) return false;
    this.cancel();
    return true;
  }

  /** With this tool in hand, undo is for the picture alone. */
  undo(): boolean {
    const { reference } = this.editor;
    if (!reference.place.value) return false;
    this.finish();
    announce(reference.undo() ? text.trace.undid : text.trace.nothingToUndo);
    return true;
  }

  finish(): void {
    clearTimeout(this.timer);
    this.up();
  }

  cancel(): void {
    if (this.hold) this.editor.reference.move(null);
    this.hold = undefined;
    this.marks.value = null;
  }

  /** Scales the picture about the first point, so that the second lies this far from it. */
  calibrate(metres: number): void {
    const { reference, map } = this.editor;
    const [first, second] = this.marks.value ?? [];
    const place = reference.place.value;
    if (!first || !second || !place) return;
    const factor = metres / gap(first, second);
    this.marks.value = null;
    reference.move({
      ...place,
      centre: between(first, place.centre, factor),
      width: place.width * factor,
    });
    reference.save();
    map.show(boundingExtent(this.frame()?.corners ?? [first]) as Window);
  }

  private adjust(place: Placement): void {
    this.editor.reference.move(place);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(this.up.bind(this), restMs);
  }

  private frame(): { corners: Point[]; top: Point; knob: Point } | undefined {
    const { reference, map } = this.editor;
    const [place, picture] = [reference.place.value, reference.picture.value];
    if (!place || !picture || !reference.isShown.value) return undefined;
    const turn = (place.degrees * Math.PI) / 180;
    const [across, upward]: [Point, Point] = [
      [Math.cos(turn), -Math.sin(turn)],
      [Math.sin(turn), Math.cos(turn)],
    ];
    const [halfWidth, halfHeight] = [
      place.width / 2,
      (place.width * picture.height) / picture.width / 2,
    ];
    const at = (x: number, y: number) =>
      plus(plus(place.centre, across, x * halfWidth), upward, y * halfHeight);
    const knob = plus(at(0, 1), upward, 28 * map.resolution.value);
    return { corners: [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)], top: at(0, 1), knob };
  }

  private gripAt(at: Point): Grip | undefined {
    const frame = this.frame();
    const isNear = (point: Point) => gap(point, at) < gripPx * this.editor.map.resolution.value;
    if (!frame) return undefined;
    if (isNear(frame.knob)) return 'turn';
    if (frame.corners.some(isNear)) return 'scale';
    return new Polygon([frame.corners]).intersectsCoordinate(at) ? 'move' : undefined;
  }
}
