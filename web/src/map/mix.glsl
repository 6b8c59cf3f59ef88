#version 300 es
// Mixes a data tile's planes. Its twins are mix.cpp, layer_map.cpp and contours.cpp in src/render,
// and a test holds them together. Colours run from 0 to 255, and distances are in CSS pixels.
precision highp float;

uniform sampler2D cover_plane, water_plane, overlay_plane, edge_plane, height_plane;
uniform sampler2D streams, palette, preview0, preview1, preview2, preview3;

uniform vec3 place;    // the tile's pixel at the screen's corner, and its pixels in one of the screen's
uniform vec3 screen;   // width, height and pixel ratio
uniform vec3 heights;  // the lowest, the step and the usual contour interval, in metres
uniform vec4 preview_places[4];  // the same corner and pixel, as shares of each; no pixel hides it
uniform float layer;
uniform vec3 theme;  // a layer's land relief, seabed relief and veil
uniform float biomes, relief, seabed_relief, water_tint, water_clarity, rivers, shoreline, contours,
    contour_interval;

out vec4 result;

const float kSide = 260.0;

struct Pixel {
  vec2 at;  // in the tile
  vec3 cover;
  vec3 water;
  float light;
  float depth_root;
  float shore;
  float river;
};

vec3 rgb(int hex) { return vec3(hex >> 16, (hex >> 8) & 255, hex & 255); }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float ramp(float from, float to, float x) { return saturate((x - from) / (to - from)); }
float eased(float from, float to, float x) { return smoothstep(0.0, 1.0, ramp(from, to, x)); }
vec3 tinted(vec3 colour, vec3 gains, float amount) { return colour * (1.0 + amount * gains); }
vec4 bytes(sampler2D plane, vec2 at) { return 255.0 * textureLod(plane, at / kSide, 0.0); }

vec4 exact_bytes(sampler2D plane, ivec2 at) {
  return round(255.0 * texelFetch(plane, clamp(at, ivec2(0), textureSize(plane, 0) - 1), 0));
}

// For values that the hardware must not interpolate: READ takes the four pixels around, one by one.
#define BILINEAR(READ, at)                                                              \
  mix(mix(READ(ivec2(at - 0.5)), READ(ivec2(at - 0.5) + ivec2(1, 0)), fract(at.x - 0.5)), \
      mix(READ(ivec2(at - 0.5) + ivec2(0, 1)), READ(ivec2(at - 0.5) + 1), fract(at.x - 0.5)), \
      fract(at.y - 0.5))

float steps_of(ivec2 at) { return dot(exact_bytes(height_plane, at).xy, vec2(256.0, 1.0)); }
float rise_m(vec2 at) { return heights.y * BILINEAR(steps_of, at); }

vec3 swatch(float row, float column) {
  return 255.0 * textureLod(palette, vec2((column + 0.5) / 256.0, (row + 0.5) / 6.0), 0.0).rgb;
}

vec3 class_of(ivec2 at) {
  vec4 ids = exact_bytes(edge_plane, at);
  return swatch(layer, layer == 4.0 ? ids.z : ids.w);
}

void take_preview(sampler2D preview, vec4 where, vec2 on_screen, inout Pixel pixel) {
  vec2 at = where.xy + on_screen * where.zw;
  if (where.z == 0.0 || at != clamp(at, 0.0, 1.0)) return;
  vec4 change = 255.0 * textureLod(preview, at, 0.0);
  pixel.light += (change.r - 128.0) / 50.0;
  float scale = 1.0 / (where.z * float(textureSize(preview, 0).x) * screen.z);
  float shore = (change.g - 128.0) / 32.0 * scale;
  if (change.b > 250.0) pixel.shore = pixel.shore > 0.0 ? max(pixel.shore, shore) : shore;
  if (change.b < 5.0) pixel.shore = min(pixel.shore, shore);
}

vec3 shaded(vec3 plain, float light) {
  float snow = ramp(190.0, 235.0, plain.b);
  float bright = max(light, 0.0);
  float room = ramp(300.0, 170.0, plain.g);
  vec3 lit = mix(tinted(plain, vec3(0.26, 0.21, 0.1), bright * room * room), rgb(0xfffcf0),
                 (0.32 + 0.45 * snow) * min(bright, 1.0));
  return tinted(lit, vec3(0.53, 0.48, 0.36),
                clamp(light, -1.5, 0.0) - 0.09 * snow * saturate(1.0 - 1.4 * bright));
}

vec3 water_of(Pixel pixel) {
  float seen = min(1.0, 2.0 * water_clarity);
  vec3 water = mix(rgb(0x6ba4c8), pixel.water, seen);
  water = mix(water, rgb(0xd4e2c6),
              1.5 * max(0.0, water_clarity - 0.5) * ramp(9.0, 0.0, pixel.depth_root));
  water = tinted(water, water_tint < 0.0 ? vec3(0.08, -0.04, 0.16) : vec3(-0.42, -0.3, -0.1),
                 water_tint);
  return tinted(water, vec3(0.24, 0.19, 0.13), pixel.light * seabed_relief * seen);
}

// A line one CSS pixel wide, whose edges are one screen pixel soft.
float hairline(float gap) { return saturate(0.5 + (0.5 - abs(gap)) * screen.z); }

vec3 atlas(Pixel pixel) {
  vec3 colour = shaded(mix(rgb(0xd6cfba), pixel.cover, biomes), pixel.light * relief);
  vec3 water = water_of(pixel);
  vec3 stream = mix(rgb(0x3470ac), rgb(0x5c9fd6), ramp(150.0, 105.0, colour.g));
  float wide = ramp(-1.2, -2.3, pixel.river);
  colour = mix(colour, mix(stream, water, wide), rivers * ramp(0.6, -0.5, pixel.river * screen.z));
  colour = mix(colour, water, ramp(0.5, -0.5, pixel.shore * screen.z));
  colour = mix(colour, rgb(0x35668c),
               0.8 * shoreline * (1.0 - wide * rivers) * hairline(pixel.shore + 0.1));
  vec4 overlay = biomes * bytes(overlay_plane, pixel.at);
  return colour * (1.0 - overlay.a / 255.0) + overlay.rgb;
}

// The rows of the palette are those of palette.ts.
vec3 layer_colour(Pixel pixel, bool wet) {
  if (layer == 1.0) {
    if (wet) return swatch(1.0, 25.0 * pixel.depth_root);
    float height_m = heights.x + rise_m(pixel.at);
    return swatch(0.0, 2.0 * (25.0 + sign(height_m) * sqrt(abs(height_m))));
  }
  if (layer == 2.0) return swatch(2.0, bytes(height_plane, pixel.at).z);
  if (layer == 3.0) return swatch(3.0, bytes(height_plane, pixel.at).w);
  return layer == 5.0 && wet ? swatch(5.0, 0.0) : BILINEAR(class_of, pixel.at);
}

vec3 layer_map(Pixel pixel) {
  bool wet = pixel.shore <= 0.0;
  vec3 colour = mix(layer_colour(pixel, wet), rgb(0xe8f0f4), wet ? theme.z : 0.0);
  float light = clamp(pixel.light, -1.2, 1.0) * (wet ? theme.y * seabed_relief : theme.x * relief);
  colour = light > 0.0 ? mix(colour, rgb(0xfffdf4), 0.45 * light)
                       : tinted(colour, vec3(0.5, 0.47, 0.38), light);
  float wide = eased(-0.6, -1.6, pixel.river);
  float river = wet ? 0.0 : rivers * mix(0.55, 0.9, wide) * saturate(0.55 - pixel.river * screen.z);
  colour = mix(colour, mix(rgb(0x3c6a96), rgb(0xb4d8e8), wide), river);
  return mix(colour, rgb(0x2f4558), 0.85 * shoreline * hairline(max(0.0, abs(pixel.shore) - 0.1)));
}

float contour(Pixel pixel) {
  float interval_m = contour_interval > 0.0 ? contour_interval : heights.z;
  float steps = (heights.x + rise_m(pixel.at)) / interval_m;
  float line = floor(steps + 0.5);
  vec2 rise = vec2(rise_m(pixel.at + vec2(1, 0)) - rise_m(pixel.at - vec2(1, 0)),
                   rise_m(pixel.at + vec2(0, 1)) - rise_m(pixel.at - vec2(0, 1)));
  float steps_a_px = length(rise) / (2.0 * interval_m) * place.z * screen.z + 1e-6;
  float ink = mod(line + 0.5, 5.0) < 1.0 ? 0.9 : 0.55 * eased(0.6, 0.3, steps_a_px);
  if (line == 0.0) ink = 0.0;
  if (min(pixel.shore, pixel.river + 1.0) <= 0.0) ink *= 0.3;
  return ink * hairline((steps - line) / steps_a_px);
}

void main() {
  vec2 on_screen = vec2(gl_FragCoord.x, screen.y - gl_FragCoord.y);
  vec2 at = place.xy + on_screen * place.z;
  vec4 cover = bytes(cover_plane, at);
  vec4 water = bytes(water_plane, at);
  vec2 edges = (bytes(edge_plane, at).xy - 128.0) / (32.0 * place.z * screen.z);
  float stream = (255.0 * texelFetch(streams, ivec2(gl_FragCoord.xy), 0).r - 128.0) / 32.0;
  Pixel pixel = Pixel(at, cover.rgb, water.rgb, (cover.a - 128.0) / 80.0, water.a / 25.0, edges.x,
                      min(edges.y, stream));
  take_preview(preview0, preview_places[0], on_screen, pixel);
  take_preview(preview1, preview_places[1], on_screen, pixel);
  take_preview(preview2, preview_places[2], on_screen, pixel);
  take_preview(preview3, preview_places[3], on_screen, pixel);

  vec3 colour = layer == 0.0 ? atlas(pixel) : layer_map(pixel);
  if (contours > 0.0) colour = mix(colour, rgb(0x5a3a1c), contours * contour(pixel));
  result = vec4(colour / 255.0, 1.0);
}
