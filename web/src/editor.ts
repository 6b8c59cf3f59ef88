// The parts of an open world's editor, joined up.
import { computed, effect, signal, untracked } from '@preact/signals';
import { buffer, getHeight, getWidth } from 'ol/extent';
import { isObjectKind } from './api/items';
import { ignore } from './api/timing';
import type { Catalogue, Window } from './api/types';
import { Chart } from './map/chart';
import { MapView } from './map/map';
import { Reference } from './map/reference';
import { Sketch } from './map/sketch';
import { Terrain } from './map/terrain';
import { ArrangeGesture } from './objects/arrange';
import { Maker } from './objects/maker';
import { PlaceGesture } from './objects/place';
import { Snapper } from './objects/snap';
import { ObjectStore } from './objects/store';
import { CropGesture } from './pages/crop';
import { ClaimGesture } from './people/claim';
import { TravelGesture } from './people/travel';
import { waitingReport, type Report } from './state/report';
import { Sheet } from './state/sheet';
import type { World } from './state/world';
import { BrushGesture } from './tools/brush';
import { FeatureGesture, SpotGesture } from './tools/feature';
import { GestureInteraction, type Gesture } from './tools/gesture';
import { History } from './tools/history';
import { MeasureGesture } from './tools/measure';
import { PickGesture } from './tools/pick';
import { SelectGesture } from './tools/select';
import { onePointTools, Toolbox } from './tools/toolbox';
import { TraceGesture } from './tools/trace';

export interface EditorProps {
  editor: Editor;
}

export class Editor {
  readonly map: MapView;
  readonly terrain: Terrain;
  readonly sheet: Sheet;
  readonly chart: Chart;
  readonly sketch: Sketch;
  readonly reference: Reference;
  readonly toolbox: Toolbox;
  readonly history = new History(this);
  readonly select = new SelectGesture(this);
  readonly objects: ObjectStore;
  readonly arrange = new ArrangeGesture(this);
  readonly maker = new Maker(this);
  readonly snapper = new Snapper(this);
  readonly crop = new CropGesture(this);
  readonly measure = new MeasureGesture(this, 2);
  readonly claim = new ClaimGesture(this);
  readonly travel = new TravelGesture(this);
  readonly trace = new TraceGesture(this);

  readonly dialog = signal<
    'copy' | 'picture' | 'map' | 'files' | 'import' | 'keys' | 'update' | null
  >(null);
  /** What an export or import has to tell. */
  readonly report = signal<Report | null>(waitingReport());
  readonly isIn3d = signal(false);
  /** While Space is held, every tool pans. */
  readonly isPanning = signal(false);
  /** A CSS cursor that the tool in hand asks for. */
  readonly cursor = signal('');

  readonly isDrawing = computed(
    () =>
      this.terrain.shownGround.value < this.world.ground.value ||
      !this.chart.isFresh.value ||
      !this.objects.isFresh.value,
  );

  readonly gesture = computed((): Gesture => {
    const name = this.toolbox.name.value;
    if (name === 'select') return new PickGesture(this);
    if (name === 'crop' || name === 'measure' || name === 'trace') return this[name];
    if (name === 'claim' || name === 'travel') return this[name];
    if (isObjectKind(name)) return new PlaceGesture(this, name);
    if (this.toolbox.tool.value?.brush) return new BrushGesture(this);
    if (onePointTools.includes(name)) return new SpotGesture(this);
    return new FeatureGesture(this, name === 'mask' ? 3 : 2);
  });

  constructor(
    readonly world: World,
    readonly catalogue: Catalogue,
  ) {
    this.objects = new ObjectStore(this);
    this.map = new MapView(world.state.value.window);
    this.terrain = new Terrain(world, catalogue);
    this.sheet = new Sheet(world, catalogue.styles);
    this.chart = new Chart(world, this.sheet, this.terrain);
    this.reference = new Reference(world);
    this.toolbox = new Toolbox(catalogue, world, this.map);
    this.map.ol.addLayer(this.terrain.layer);
    this.map.ol.addLayer(this.chart.layer);
    this.map.ol.addLayer(this.reference.layer);
    this.sketch = new Sketch(this.map.ol);
    this.map.ol.addInteraction(
      new GestureInteraction(() => (this.isPanning.value ? undefined : this.gesture.value)),
    );
    const { terrain, chart, objects, select, arrange, crop, trace, claim, travel } = this;
    for (const part of [terrain, chart, objects, select, arrange, crop, trace, claim, travel])
      part.follow();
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
