import type { Rgb } from "../../../scene/palette.ts";
import { camera, type Pose } from "./relief-camera.ts";
import { FRAGMENT, PLANE, POINTS, SURFACE, VERTEX } from "./relief-shaders.ts";

export const CELLS = 80;
const FAINT = 0.35;

export interface ReliefPicture extends Pose {
  /** Four numbers a vertex, as the shaders take them: the grid's, and then the points'. */
  vertices: Float32Array;
  colours: Rgb[];
  /** The share of their height to which the surface and the points have risen from `ground`. */
  rise: number;
  ground: number;
  /** Whether the points must show through the surface. */
  sheer: boolean;
  pointSize: number;
}

function triangles(): Uint16Array {
  const corners = [0, 1, CELLS, 1, CELLS + 1, CELLS];
  const cells = Array.from({ length: CELLS * (CELLS - 1) }, (_, cell) => cell);
  return new Uint16Array(
    cells.filter((cell) => (cell + 1) % CELLS).flatMap((cell) => corners.map((corner) => cell + corner)),
  );
}

/** Prepares a context, and returns the function that draws with it. */
export function reliefPainter(gl: WebGL2RenderingContext): (picture: ReliefPicture) => void {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, "vertex");
  gl.linkProgram(program);
  gl.useProgram(program);
  const indexes = triangles();
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indexes, gl.STATIC_DRAW);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  const uniform = (name: string) => gl.getUniformLocation(program, name);

  return ({ vertices, colours, yaw, pitch, rise, ground, sheer, pointSize }) => {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.DYNAMIC_DRAW);
    gl.uniformMatrix3fv(uniform("camera"), true, camera({ yaw, pitch }, { width, height }).flat());
    gl.uniform3fv(
      uniform("colours"),
      colours.flat().map((byte) => byte / 255),
    );
    const draw = (mode: number, opacity: number, where: GLenum = gl.LESS) => {
      gl.uniform4f(uniform("shape"), mode, rise, ground, pointSize);
      gl.uniform1f(uniform("veil"), opacity);
      gl.depthMask(opacity === 1);
      gl.depthFunc(where);
      if (mode === POINTS) gl.drawArrays(gl.POINTS, CELLS ** 2, vertices.length / 4 - CELLS ** 2);
      else gl.drawElements(gl.TRIANGLES, indexes.length, gl.UNSIGNED_SHORT, 0);
    };
    // What is opaque goes first, so that the rest can be blended over it.
    draw(POINTS, 1);
    draw(SURFACE, sheer ? FAINT : 1);
    draw(PLANE, FAINT);
    // A point behind a hill still shows through it.
    if (!sheer) draw(POINTS, FAINT, gl.GREATER);
  };
}
