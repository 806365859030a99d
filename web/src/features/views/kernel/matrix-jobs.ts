import { sort } from "d3-array";
import { kernelSample, mercerTest, newestProblem } from "../../../engine/kernel-jobs.ts";
import type { PaintRequest } from "../../../engine/paint.ts";
import type { Picture } from "../../../engine/picture.ts";
import type { Session } from "../../../engine/session.ts";
import type { Rgb } from "../../../scene/palette.ts";

/** More cells than this across cannot be told apart. */
const MATRIX_POINTS = 100;
/** Out of 255. The points must show through the deepest shade. */
const DEEPEST = 170;

/** The kernel's matrix with the points of a class together, and Mercer's test. */
export function kernelMatrix(session: Session, _: object) {
  const problem = newestProblem(session);
  const { x, rows, options } = kernelSample(session.svm, problem, MATRIX_POINTS);
  const { data } = problem;
  const classifies = problem.options.type?.endsWith("classification");
  const labels = new Map(Array.from(data.rows, (row, at) => [row, data.y?.[at]]));
  const labelAt = (at: number) => (classifies ? String(labels.get(rows[at])) : "");
  const order = sort(rows.keys(), labelAt);
  return {
    q: session.svm.kernelMatrix(
      order.map((at) => x[at]),
      options,
    ),
    rows: Int32Array.from(rows),
    sample: order,
    test: mercerTest(session.svm, problem),
  };
}

interface PinRequest
  extends Pick<PaintRequest, "window" | "width" | "height" | "density" | "axes" | "at" | "directions"> {
  pin: number[];
  colours: [negative: Rgb, positive: Rgb];
}

/** K(pin, ·) over the plot, deeper with its size, and its least and greatest values there. */
export async function kernelShade(
  session: Session,
  { window, axes, at, directions, pin, colours, ...size }: PinRequest,
) {
  const { x, options } = kernelSample(session.svm, newestProblem(session), 1);
  const width = Math.ceil(size.width * size.density);
  // Where only one predictor is plotted, any other column can stand for the second axis, held where it is.
  const other = axes[0] ? 0 : 1;
  const line =
    at.length > 1 ? { y: [at[other] - 1, at[other] + 1] as const, axes: [axes[0], other] as const } : {};
  const plane =
    axes[1] < 0
      ? { ...line, height: 1 }
      : { y: window.y, axes, directions, height: Math.ceil(size.height * size.density) };
  const values = session.svm.kernelField(x, options, pin, { x: window.x, width, at, ...plane });

  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  const gain = DEEPEST / (Math.max(-least, most) || 1);
  const image = new ImageData(width, plane.height);
  values.forEach((value, pixel) => {
    image.data.set(colours[value < 0 ? 0 : 1], 4 * pixel);
    image.data[4 * pixel + 3] = Math.min(DEEPEST, gain * Math.abs(value));
  });
  const tint: Picture["tint"] = { ...window, image: await createImageBitmap(image) };
  return { tint, least, most };
}
