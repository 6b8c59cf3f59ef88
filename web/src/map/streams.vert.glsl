#version 300 es
// A box around one piece of a narrow river, in screen pixels from the top left.
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 halves;  // as drawn, and true, in the tile's pixels

uniform vec3 place;   // the tile's pixel at the screen's corner, and its pixels in one of the screen's
uniform vec3 screen;  // width, height and pixel ratio

flat out vec4 line;
flat out float half_width;

void main() {
  line = (ends - place.xyxy) / place.z;
  // A line that was widened to be seen stays as thin however much the tile is enlarged.
  float scale = 1.0 / (place.z * screen.z);
  half_width = screen.z * max(halves.x * sqrt(min(scale, 1.0)), halves.y * scale);
  float reach = half_width + 1.0;
  vec2 corner = mix(min(line.xy, line.zw) - reach, max(line.xy, line.zw) + reach,
                    vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4((corner / screen.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
