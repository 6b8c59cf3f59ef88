// The parts of an open world's editor, joined up.
import { computed, effect, signal, untracked } from '@preact/signals';
import { buffer, getHeight, getWidth } from 'ol/extent';
import { ignore } from './api/timing';
import type { Catalogue, Window } from './api/types';
import { MapView } from './map/map';
import { Reference } from './map/reference';
import { Sketch } from './map/sketch';
import { Terrain } from './map/terrain';
import type { World } from './state/world';
import { BrushGesture } from './tools/brush';
import { FeatureGesture, SpotGesture } from './tools/feature';
import { GestureInteraction, type Gesture } from './tools/gesture';
import { History } from './tools/history';
import { MeasureGesture } from './tools/measure';
import { SelectGesture } from './tools/select';
import { onePointTools, Toolbox } from './tools/toolbox';
import { TraceGesture } from './tools/trace';

export interface EditorProps {
  editor: Editor;
}

export class Editor {
  readonly map: MapView;
  readonly terrain: Terrain;
  readonly sketch: Sketch;
  readonly reference: Reference;
  readonly toolbox: Toolbox;
  readonly history = new History(this);
  readonly select = new SelectGesture(this);
  readonly measure = new MeasureGesture(this, 2);
  readonly trace = new TraceGesture(this);

  readonly dialog = signal<'copy' | 'picture' | 'keys' | 'update' | null>(null);
  readonly isIn3d = signal(false);
  /** While Space is held, every tool pans. */
  readonly isPanning = signal(false);
  /** A CSS cursor that the tool in hand asks for. */
  readonly cursor = signal('');

  readonly gesture = computed((): Gesture => {
    const name = this.toolbox.name.value;
    if (name === 'select' || name === 'measure' || name === 'trace') return this[name];
    if (this.toolbox.tool.value?.brush) return new BrushGesture(this);
    if (onePointTools.includes(name)) return new SpotGesture(this);
    return new FeatureGesture(this, name === 'mask' ? 3 : 2);
  });

  constructor(
    readonly world: World,
    readonly catalogue: Catalogue,
  ) {
    this.map = new MapView(world.state.value.window);
    this.terrain = new Terrain(world, catalogue);
    this.reference = new Reference(world);
    this.toolbox = new Toolbox(catalogue, world, this.map);
    this.map.ol.addLayer(this.terrain.layer);
    this.map.ol.addLayer(this.reference.layer);
    this.sketch = new Sketch(this.map.ol);
    this.map.ol.addInteraction(
      new GestureInteraction(() => (this.isPanning.value ? undefined : this.gesture.value)),
    );
    for (const part of [this.terrain, this.select, this.trace]) part.follow();
    effect(() => {
      const gesture = this.gesture.value;
      return () => {
        untracked(() => {
          gesture.finish?.();
          gesture.cancel();
          this.cursor.value = '';
        });
      };
    });
    // Captured, so that the outbox has it when it asks whether to close.
    addEventListener('beforeunload', () => this.gesture.value.finish?.(), { capture: true });
    world.ground.subscribe(() => {
      this.measure.sound().catch(ignore);
    });
  }

  /** Flies to some ground, with room around it. */
  showAround(bounds: Window): void {
    const side = Math.max(getWidth(bounds), getHeight(bounds));
    const margin = side > 0 ? 0.3 * side : Math.min(5000, 200 * this.map.resolution.value);
    this.map.show(buffer(bounds, margin) as Window);
  }
}
