/** What a draw call shows. */
export const [SURFACE, PLANE, POINTS] = [0, 1, 2];

/** A vertex is x, y, a height and the plane's height, all within ±1. A point has its class and ring instead of the last. */
export const VERTEX = `#version 300 es
in vec4 vertex;
uniform mat3 camera;
uniform vec4 shape; // What is drawn, the share of the lift, the height of zero, and a point's size.
out vec4 at;
flat out float mode;
void main() {
  mode = shape.x;
  at = vec4(vertex.xy, mode == 1. ? vertex.w : mix(shape.z, vertex.z, shape.y), vertex.w);
  gl_Position = vec4(camera * at.xyz, 1.);
  if (mode == 2.) gl_Position.z -= .0225; // Or the surface would cut each point in half.
  gl_PointSize = shape.w;
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
in vec4 at;
flat in float mode;
uniform vec3 colours[4]; // Below the plane, above it, the ink and the paper.
uniform float veil;      // The opacity of the surface, or of the points.
out vec4 colour;
// The slope is the value's change over a pixel. It is 0 on level ground, far from every bump.
float line(float value, float slope, float width) {
  return 1. - smoothstep(width - .6, width + .6, min(9., abs(value) / max(slope, 1e-7)));
}
void main() {
  vec2 cell = fract(at.xy * 5. + .5) - .5, slope = fwidth(at.xy * 5.);
  float grid = max(line(cell.x, slope.x, .4), line(cell.y, slope.y, .4));
  float f = at.z - at.w, cut = line(f, fwidth(f), 1.5);
  float light = abs(dot(normalize(cross(dFdx(at.xyz), dFdy(at.xyz))), vec3(-.45, -.35, .82)));
  if (mode == 2.) {
    // The fourth number is 1 for the later class, plus 2 for a support vector, plus 4 if it is selected.
    vec2 p = gl_PointCoord * 2. - 1.;
    int kind = int(at.w + .5);
    float r = length(p), body = kind % 2 == 1 ? max(abs(p.x) * .87 - p.y * .5, p.y) * 1.45 : r;
    if (body < .46) colour = vec4(colours[kind % 2], 1.);
    else if (kind > 1 && r < 1. && r > (kind > 3 ? .62 : .84)) colour = vec4(colours[2], 1.);
    else if (body < .62) colour = vec4(colours[3], 1.);
    else discard;
    colour *= veil;
    return;
  }
  if (abs(at.z) > 1.05) discard;
  vec3 tint = mix(colours[3], colours[f > 0. ? 1 : 0], .3 + .45 * min(1., abs(f) * 1.6)) * (.7 + .3 * light);
  vec4 surface = vec4(mix(mix(tint, colours[3], .3 * grid), colours[2], cut), max(veil, cut));
  vec4 shown = mode == 1. ? vec4(colours[2], .1 + .16 * grid) : surface;
  colour = vec4(shown.rgb * shown.a, shown.a);
}`;
