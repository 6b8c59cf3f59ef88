// A line made by clicking its points, or by dragging it in one go.
import { LineString } from 'ol/geom';
import type { Point } from '../api/types';
import type { Editor } from '../editor';
import { gap } from './geometry';
import { gripPx, type Gesture, type Touch } from './gesture';

const tolerancePx = 4; // of a dragged line, so that it keeps few handles

export abstract class LineGesture implements Gesture {
  private points: Point[] = [];
  private dragged: Point[] = [];
  private isFreehand = false;

  constructor(
    protected readonly editor: Editor,
    protected readonly leastPoints: number,
  ) {}

  protected abstract show(points: Point[]): void;
  protected abstract complete(points: Point[]): void;
  protected abstract clear(): void;

  down({ at }: Touch): boolean {
    this.dragged = [at];
    this.isFreehand = false;
    return true;
  }

  drag(touches: Touch[]): void {
    if (this.dragged.length === 0) return;
    this.dragged.push(...touches.map(({ at }) => at));
    this.isFreehand ||= touches.some(({ at }) => !this.isNear(at, this.dragged[0]));
    if (this.isFreehand) this.show(this.withDragged());
  }

  up({ at }: Touch): void {
    if (this.dragged.length === 0) return;
    const closes =
      this.leastPoints > 2 && this.points.length > 2 && this.isNear(at, this.points[0]);
    const ends = this.isFreehand || closes || this.isNear(at, this.points.at(-1));
    if (this.isFreehand) this.points = this.withDragged();
    else if (!ends) this.points.push(at);
    this.dragged = [];
    if (!ends || !this.end()) this.show(this.points);
  }

  hover({ at }: Touch): void {
    if (this.points.length > 0 && this.dragged.length === 0)
      this.show(this.isNear(at, this.points.at(-1)) ? this.points : [...this.points, at]);
  }

  key({ key }: KeyboardEvent): boolean {
    if (key === 'Enter') return this.end();
    if (key === 'Escape') this.points = this.points.slice(0, 1);
    return (key === 'Backspace' || key === 'Escape') && this.undo();
  }

  finish(): void {
    this.end();
  }

  undo(): boolean {
    if (this.points.length + this.dragged.length === 0) return false;
    this.points = this.points.slice(0, -1);
    if (this.points.length > 0) this.show(this.points);
    else this.cancel();
    return true;
  }

  cancel(): void {
    this.points = [];
    this.dragged = [];
    this.clear();
  }

  private end(): boolean {
    if (this.points.length < this.leastPoints) return false;
    this.complete(this.points);
    this.points = [];
    return true;
  }

  private withDragged(): Point[] {
    const tolerance = tolerancePx * this.editor.map.resolution.value;
    const simple = new LineString(this.dragged).simplify(tolerance) as LineString;
    return [...this.points, ...(simple.getCoordinates() as Point[])];
  }

  private isNear(at: Point, other: Point | undefined): boolean {
    return other !== undefined && gap(at, other) < gripPx * this.editor.map.resolution.value;
  }
}
