import { signal } from '@preact/signals';
import { requestJson } from '../api/client';
import { merged } from '../api/timing';
import type { Point, Sounding } from '../api/types';
import { complain } from '../state/notices';
import { distance } from '../units';
import { accent, handles, label, line } from './figures';
import { lengthOf } from './geometry';
import { LineGesture } from './line';

const mostPoints = 200; // so many fit in an address

export class MeasureGesture extends LineGesture {
  readonly path = signal<Point[]>([]);
  readonly profile = signal<Sounding[]>([]);

  /** Also to be called when the ground has changed. */
  readonly sound = merged(async () => {
    const path = this.path.peek();
    const stride = Math.ceil(path.length / mostPoints);
    const at = path.filter((_, i) => i % stride === 0 || i === path.length - 1).map(String);
    const route = `${this.editor.world.path}/profile`;
    this.profile.value =
      at.length < 2 ? [] : await requestJson<Sounding[]>(route, { query: { at } });
  });

  override key(event: KeyboardEvent): boolean {
    if (event.key !== 'Escape' || this.path.value.length === 0) return super.key(event);
    this.cancel();
    return true;
  }

  protected show(points: Point[]): void {
    const last = points.at(-1);
    const figures = last ? [line(points, accent), handles(points, 4)] : [];
    if (last && points.length > 1) figures.push(label(last, distance(lengthOf(points))));
    this.editor.sketch.set(this, figures);
    this.path.value = [...points];
    this.sound().catch(complain);
  }

  protected complete(points: Point[]): void {
    this.show(points);
  }

  protected clear(): void {
    if (this.path.peek().length > 0) this.show([]);
  }
}
