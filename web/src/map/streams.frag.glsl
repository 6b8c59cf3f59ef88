#version 300 es
// The distance to a river's edge. Blending keeps the least.
precision highp float;

uniform vec3 screen;
flat in vec4 line;
flat in float half_width;
out vec4 result;

void main() {
  vec2 offset = vec2(gl_FragCoord.x, screen.y - gl_FragCoord.y) - line.xy;
  vec2 along = line.zw - line.xy;
  float share = clamp(dot(offset, along) / (dot(along, along) + 1e-12), 0.0, 1.0);
  float gap = (length(offset - share * along) - half_width) / screen.z;
  result = vec4((128.0 + 32.0 * gap) / 255.0);
}
