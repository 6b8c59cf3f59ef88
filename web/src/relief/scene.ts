// The current window as a block of land, in the map's own colours.
import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  DirectionalLight,
  DoubleSide,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  SRGBColorSpace,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export interface Land {
  /** Rows from the north, in widths of the window above its lowest point. */
  heights: Float32Array;
  columns: number;
  rows: number;
  /** The window's height over its width. */
  aspect: number;
  picture: HTMLCanvasElement;
}

const plinth = 0.02; // in widths of the window

function surfaceOf({ heights, columns, rows, aspect }: Land): BufferGeometry {
  // Heights lie at the centres of cells, so the mesh and its picture both stop half a cell short.
  const [across, down] = [(columns - 1) / columns, (rows - 1) / rows];
  const geometry = new PlaneGeometry(across, aspect * down, columns - 1, rows - 1).rotateX(
    -Math.PI / 2,
  );
  const [position, uv] = [geometry.getAttribute('position'), geometry.getAttribute('uv')];
  heights.forEach((height, i) => {
    position.setY(i, height);
    uv.setXY(i, 0.5 + (uv.getX(i) - 0.5) * across, 0.5 + (uv.getY(i) - 0.5) * down);
  });
  geometry.computeVertexNormals();
  return geometry;
}

/** The four sides, from the surface's edge down to the plinth's foot. */
function sidesOf(surface: BufferGeometry, { columns, rows }: Land, exaggeration: number) {
  const run = (first: number, step: number, count: number) =>
    Array.from(
      { length: count - 1 },
      (_, i) => [first + i * step, first + (i + 1) * step] as const,
    );
  const edges = [
    ...run(0, 1, columns),
    ...run((rows - 1) * columns, 1, columns),
    ...run(0, columns, rows),
    ...run(columns - 1, columns, rows),
  ];
  const position = surface.getAttribute('position');
  const top = (i: number) => [position.getX(i), position.getY(i) * exaggeration, position.getZ(i)];
  const foot = (i: number) => [position.getX(i), -plinth, position.getZ(i)];
  const corners = edges.flatMap(([a, b]) =>
    [top(a), top(b), foot(a), foot(a), top(b), foot(b)].flat(),
  );
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(corners), 3));
  geometry.computeVertexNormals();
  return geometry;
}

export class ReliefScene {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(32, 1, 0.005, 20);
  private readonly controls: OrbitControls;
  private readonly surface: Mesh<BufferGeometry, MeshLambertMaterial>;
  private readonly sides = new Mesh(
    new BufferGeometry(),
    new MeshLambertMaterial({ color: 0x7d6c58, side: DoubleSide }),
  );
  private readonly block = new Group();
  private readonly observer = new ResizeObserver(() => this.resize());
  private readonly meanHeight: number;
  private frame = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly land: Land,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setPixelRatio(devicePixelRatio);
    const map = new CanvasTexture(land.picture);
    map.colorSpace = SRGBColorSpace;
    map.anisotropy = 8;
    this.surface = new Mesh(surfaceOf(land), new MeshLambertMaterial({ map }));
    this.meanHeight = land.heights.reduce((sum, height) => sum + height, 0) / land.heights.length;
    // The picture is shaded already. This sun agrees with it, and level ground keeps its colour.
    const sun = new DirectionalLight(0xffffff, 0.25 * Math.PI);
    sun.position.set(-0.6, 0.6, -0.53);
    const sky = new HemisphereLight(0xffffff, 0xdddddd, 0.85 * Math.PI);
    this.scene.add(this.block.add(this.surface, this.sides), sun, sky);

    this.camera.position.set(0.1, 0.72, 1.05).multiplyScalar(Math.max(1, 1.25 * land.aspect));
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { maxPolarAngle: 1.5, minDistance: 0.08, maxDistance: 10 });
    this.controls.listenToKeyEvents(canvas);
    this.controls.update();
    this.controls.addEventListener('change', this.redraw);
    canvas.addEventListener('webglcontextrestored', this.redraw);
    this.observer.observe(canvas);
  }

  exaggerate(factor: number): void {
    this.surface.scale.y = factor;
    this.sides.geometry.dispose();
    this.sides.geometry = sidesOf(this.surface.geometry, this.land, factor);
    this.block.position.y = 0.04 - this.meanHeight * factor;
    this.redraw();
  }

  dispose(): void {
    cancelAnimationFrame(this.frame);
    this.observer.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss(); // frees all that it holds now, and not at the next collection
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.redraw();
  }

  private readonly redraw = () => {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.renderer.render(this.scene, this.camera));
  };
}
