// Draws tiles with WebGL 2: first the distance to narrow rivers, then the mix of all planes.
import { layers, type Lattice, type Layer, type Legends, type Window } from '../api/types';
import coverVertex from './cover.vert.glsl?raw';
import { makeTexture, Program } from './gl';
import { clipped, gutterPx, isEmpty, pixelM, windowOf, type Area } from './lattice';
import mixFragment from './mix.glsl?raw';
import { paletteOf, paletteSize } from './palette';
import streamsFragment from './streams.frag.glsl?raw';
import streamsVertex from './streams.vert.glsl?raw';
import { sidePx, streamBytes, type TileData } from './tile-format';
import type { Slot } from './tile-store';

const planeNames = ['cover', 'water', 'overlay', 'edge', 'height'];
export const mostPreviews = 4;
const mostStreamEnlargement = 64; // beyond it a stand-in's rivers would only mislead

export interface GpuTile {
  planes: WebGLTexture[];
  streams: WebGLBuffer;
  streamCount: number;
  heights: number[];
}

/** A change of light and shore, laid over the tiles that are older than `ground`. */
export interface PreviewSheet {
  texture: WebGLTexture;
  window: Window;
  ground: number;
}

export interface Scene {
  lattice: Lattice;
  world: Window;
  view: Window;
  size: [width: number, height: number];
  pixelRatio: number;
  slots: Slot[];
  previews: PreviewSheet[];
  layer: Layer;
  legends: Legends | undefined;
  look: Record<string, number>;
}

interface Resources {
  mix: Program;
  streams: Program;
  streamArray: WebGLVertexArrayObject;
  frame: WebGLFramebuffer;
  distances?: WebGLTexture;
  palette?: WebGLTexture;
  legends?: Legends;
}

export class Renderer {
  private resources: Resources;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.resources = this.build();
  }

  /** After the context has been lost. */
  rebuild(): void {
    this.resources = this.build();
  }

  upload(data: TileData): GpuTile {
    const gl = this.gl;
    const streams = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, streams);
    gl.bufferData(gl.ARRAY_BUFFER, data.streams, gl.STATIC_DRAW);
    return {
      planes: data.planes.map((bytes) => {
        const side = bytes.length === 4 ? 1 : sidePx;
        return makeTexture(gl, side, side, bytes);
      }),
      streams,
      streamCount: data.streams.length / streamBytes,
      heights: [data.lowestM, data.stepM, data.contourIntervalM],
    };
  }

  release(tile: GpuTile): void {
    for (const plane of tile.planes) this.gl.deleteTexture(plane);
    this.gl.deleteBuffer(tile.streams);
  }

  /** One that changes nothing. */
  makePreview(width: number, height: number): WebGLTexture {
    const texture = makeTexture(this.gl, width, height, null);
    this.clearPreview(texture);
    return texture;
  }

  clearPreview(texture: WebGLTexture): void {
    this.clear(texture, [128 / 255, 1, 0, 0]);
  }

  patchPreview(texture: WebGLTexture, area: Area, bytes: Uint8Array): void {
    const gl = this.gl;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, ...area, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }

  releasePreview(texture: WebGLTexture): void {
    this.gl.deleteTexture(texture);
  }

  draw(scene: Scene): void {
    const { gl, resources } = this;
    const [width, height] = scene.size;
    if (!resources.distances || gl.canvas.width !== width || gl.canvas.height !== height) {
      gl.canvas.width = width;
      gl.canvas.height = height;
      gl.deleteTexture(resources.distances ?? null);
      resources.distances = makeTexture(gl, width, height, null);
    }
    if (scene.legends && scene.legends !== resources.legends) {
      gl.deleteTexture(resources.palette ?? null);
      const bytes = paletteOf((resources.legends = scene.legends));
      resources.palette = makeTexture(gl, paletteSize.width, paletteSize.height, bytes);
    }
    gl.viewport(0, 0, width, height);
    this.clear(resources.distances, [1, 1, 1, 1]);
    this.drawStreams(scene);
    this.clear(null, [0, 0, 0, 0]);
    this.drawMix(scene);
  }

  private build(): Resources {
    const gl = this.gl;
    const streamArray = gl.createVertexArray();
    gl.bindVertexArray(streamArray);
    for (const attribute of [0, 1]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribDivisor(attribute, 1);
    }
    gl.blendEquation(gl.MIN);
    return {
      mix: new Program(gl, coverVertex, mixFragment),
      streams: new Program(gl, streamsVertex, streamsFragment),
      streamArray,
      frame: gl.createFramebuffer(),
    };
  }

  /** Clears a texture or the screen, and leaves it as the target. */
  private clear(texture: WebGLTexture | null, colour: number[]): void {
    const gl = this.gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, texture && this.resources.frame);
    if (texture)
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearBufferfv(gl.COLOR, 0, colour);
    gl.enable(gl.SCISSOR_TEST);
  }

  /** Sets the scissor and `place` for each slot. Positions are doubles until they are small. */
  private eachSlot(scene: Scene, program: Program, draw: (slot: Slot, step: number) => void): void {
    const { lattice, view, size } = scene;
    const screenM = (view[2] - view[0]) / size[0];
    program.use();
    program.set('screen', ...size, scene.pixelRatio);
    for (const slot of scene.slots) {
      const shown = clipped(clipped(windowOf(lattice, slot.key), scene.world), view);
      if (isEmpty(shown)) continue;
      const across = (x: number) => Math.round((x - view[0]) / screenM);
      const up = (y: number) => size[1] - Math.round((view[3] - y) / screenM);
      const [left, bottom] = [across(shown[0]), up(shown[1])];
      this.gl.scissor(left, bottom, across(shown[2]) - left, up(shown[3]) - bottom);
      const [west, , , north] = windowOf(lattice, slot.tile.key);
      const tileM = pixelM(lattice, slot.tile.key.level);
      const step = screenM / tileM;
      program.set(
        'place',
        (view[0] - west) / tileM + gutterPx,
        (north - view[3]) / tileM + gutterPx,
        step,
      );
      draw(slot, step);
    }
  }

  private drawStreams(scene: Scene): void {
    const gl = this.gl;
    gl.bindVertexArray(this.resources.streamArray);
    gl.enable(gl.BLEND);
    this.eachSlot(scene, this.resources.streams, ({ tile: { gpu } }, step) => {
      if (gpu.streamCount === 0 || step * mostStreamEnlargement < 1) return;
      gl.bindBuffer(gl.ARRAY_BUFFER, gpu.streams);
      gl.vertexAttribPointer(0, 4, gl.FLOAT, false, streamBytes, 0);
      gl.vertexAttribPointer(1, 2, gl.FLOAT, false, streamBytes, 16);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, gpu.streamCount);
    });
    gl.disable(gl.BLEND);
    gl.bindVertexArray(null);
  }

  private drawMix(scene: Scene): void {
    const { mix, distances, palette } = this.resources;
    const legend = scene.layer === 'atlas' ? undefined : scene.legends?.[scene.layer];
    mix.use();
    mix.set('layer', legend ? layers.indexOf(scene.layer) : 0);
    if (legend) mix.set('theme', legend.land_relief, legend.seabed_relief, legend.water_veil);
    for (const [key, value] of Object.entries(scene.look)) mix.set(key, value);
    mix.bind('streams', 5, distances ?? null);
    mix.bind('palette', 6, palette ?? null);
    const previews = Array.from({ length: mostPreviews }, (_, i) => scene.previews[i]);
    previews.forEach((sheet, i) => {
      mix.bind(`preview${i}`, 7 + i, sheet?.texture ?? null);
    });
    this.eachSlot(scene, mix, ({ tile }) => {
      planeNames.forEach((name, i) => {
        mix.bind(`${name}_plane`, i, tile.gpu.planes[i] ?? null);
      });
      mix.set('heights', ...tile.gpu.heights);
      previews.forEach((sheet, i) => {
        const place = sheet && tile.ground < sheet.ground ? placeOf(sheet, scene) : [0, 0, 0, 0];
        mix.set(`preview_places[${i}]`, ...place);
      });
      this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
    });
  }
}

function placeOf({ window: [west, south, east, north] }: PreviewSheet, { view, size }: Scene) {
  const screenM = (view[2] - view[0]) / size[0];
  const [width, height] = [east - west, north - south];
  return [(view[0] - west) / width, (north - view[3]) / height, screenM / width, screenM / height];
}
