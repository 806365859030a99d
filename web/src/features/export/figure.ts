import type { Picture, Polyline } from "../../engine/picture.ts";
import { LINE_STYLES, TUBE_OPACITY } from "../../plot/draw-regions.ts";
import type { LegendEntry } from "../../plot/legend-entries.ts";
import { type Frame, pixelX, pixelY, ticksOf } from "../../scene/frame.ts";
import { glyphsOf, type Marks, markRadius, visibleRows } from "../../scene/marks.ts";
import type { Rgb } from "../../scene/palette.ts";
import { classColour, type Palette } from "../../scene/palette.ts";
import type { Band } from "./bands.ts";
import { type Point, pathOf, short } from "./simplify.ts";

export interface Outline {
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
}

export interface Text {
  text: string;
  x: number;
  y: number;
  size: number;
  fill: string;
  anchor?: "middle" | "end";
  bold?: boolean;
  /** Whether the text is turned to read from bottom to top, as a vertical axis's title is. */
  upright?: boolean;
}

export interface Mark {
  x: number;
  y: number;
  radius: number;
  /** Without one, the mark is grey and stands for any class. */
  group?: number;
  flags: number;
}

export type Shape = Outline | Text | Mark;

/** A plot with axes and legend, as shapes measured from the plot's top left corner. SVG and PNG both draw it. */
export interface Figure {
  title: string;
  box: [left: number, top: number, width: number, height: number];
  frame: Frame;
  palette: Palette;
  /** Clipped to the frame. */
  inside: Shape[];
  outside: Shape[];
}

export interface FigureInput {
  frame: Frame;
  palette: Palette;
  titles: readonly string[];
  marks: Marks;
  legend: LegendEntry[];
  /** A caption under the legend. It breaks at spaces, but not at no-break spaces. */
  note?: string;
}

/** The width of some text at a font size. */
export type Measure = (text: string, size: number) => number;

/** Fonts that a slide or a paper will have too. */
export const FONT = "Helvetica, Arial, sans-serif";
export const rgb = (colour: Rgb) => `rgb(${colour.join()})`;

const SIZE = 14;
const ROW = 24;
const NOTE_ROW = 18;
const PADDING = 16;
const KEY = 26;
const FARTHEST = 1e4;

function fitted(text: string, width: number, measure: Measure): string {
  const letters = [...text.replace(/\s+/g, " ")];
  let length = Math.min(letters.length, 200);
  const cut = () => letters.slice(0, length).join("") + (length < letters.length ? "…" : "");
  while (length > 1 && measure(cut(), SIZE) > width) length--;
  return cut();
}

function wrapped(text: string, width: number, measure: Measure): string[] {
  const rows: string[] = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length && measure(longer, SIZE) <= width) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows.map((row) => fitted(row, width, measure));
}

function modelShapes({ frame, palette }: FigureInput, { boundary, margins, tube }: Picture): Outline[] {
  const clamp = (pixel: number) => Math.max(-FARTHEST, Math.min(FARTHEST, pixel || 0));
  const points = (line: Polyline) =>
    Array.from({ length: line.length / 2 }, (_, at): Point => {
      return [clamp(pixelX(frame, line[2 * at])), clamp(pixelY(frame, line[2 * at + 1]))];
    });
  const path = (lines: Point[][]) => pathOf(lines, 0.03);
  const edges = margins.map(points);
  const bands = () =>
    edges.flatMap((upper, at) => (at % 2 ? [[...edges[at - 1], ...upper.toReversed()]] : []));
  const fill = rgb(classColour(palette, 0));
  return [
    ...(tube ? [{ path: path(bands()), fill, opacity: TUBE_OPACITY }] : []),
    { path: path(edges), stroke: palette.ink, ...LINE_STYLES.margins },
    { path: path(boundary.map(points)), stroke: palette.ink, ...LINE_STYLES.boundary },
  ].filter((shape) => shape.path);
}

function pointShapes({ frame, palette, marks }: FigureInput): Shape[] {
  const rows = visibleRows(frame, marks);
  const radius = markRadius(frame, rows.length);
  const glyphs = glyphsOf(frame, marks, rows, radius);
  const size = Math.max(8, 2 * radius);
  // Among small marks, counts would hide more than they tell.
  const counted = radius < 3 ? [] : glyphs.filter(({ count }) => count);
  return [
    ...glyphs.map(({ left, top, group, flags }) => ({ x: left, y: top, radius, group, flags })),
    ...counted.map(({ left, top, count }) => {
      return { text: String(count), x: left + 1.5 * radius, y: top - 1.6 * radius, size, fill: palette.ink };
    }),
  ];
}

function axesOf({ frame, palette, titles }: FigureInput, measure: Measure) {
  const { width, height } = frame;
  const ticks = ticksOf(frame);
  const [across = "", up] = titles;
  const [xs, ys] = [ticks.x, up === undefined ? [] : ticks.y];
  const rules = (from: number, to: number, left: number, right: number) =>
    xs.map(({ pixel }) => `M${short(pixel)} ${from}V${to}`).join("") +
    ys.map(({ pixel }) => `M${left} ${short(pixel)}H${right}`).join("");
  const tick = { size: 12, fill: palette.muted };
  const title = { size: SIZE, fill: palette.ink, anchor: "middle", bold: true } as const;
  const titleX = -22 - Math.max(0, ...ys.map(({ label }) => measure(label, tick.size)));
  const shapes: Shape[] = [
    {
      path: `M0 0H${width}V${height}H0Z${rules(height, height + 5, -5, 0)}`,
      stroke: palette.muted,
      width: 1,
    },
    ...xs.map(
      ({ label, pixel }): Text => ({ ...tick, text: label, x: pixel, y: height + 19, anchor: "middle" }),
    ),
    ...ys.map(({ label, pixel }): Text => ({ ...tick, text: label, x: -9, y: pixel + 4, anchor: "end" })),
    { ...title, text: fitted(across, 0.9 * width, measure), x: width / 2, y: height + 42 },
    { ...title, text: fitted(up ?? "", 0.9 * height, measure), x: titleX, y: height / 2, upright: true },
  ];
  const grid = { path: rules(0, height, 0, width), stroke: palette.ink, width: 1, opacity: 0.05 };
  return { shapes, grid, left: Math.floor(titleX - SIZE - PADDING) };
}

function legendOf({ frame, palette, legend, note }: FigureInput, measure: Measure) {
  const shapes: Shape[] = [];
  const style = { size: SIZE - 1, fill: palette.ink };
  let [x, y] = [0, frame.height + 70];
  for (const { line, group, flags = 0, ...entry } of legend) {
    const text = fitted(entry.text, frame.width - KEY, measure);
    const width = KEY + measure(text, style.size);
    if (x > 0 && x + width > frame.width) [x, y] = [0, y + ROW];
    if (line)
      shapes.push({ path: `M${short(x)} ${y}h${KEY - 6}`, stroke: palette.ink, ...LINE_STYLES[line] });
    else shapes.push({ x: x + KEY / 2, y, radius: 4.5, group, flags });
    shapes.push({ ...style, text, x: x + KEY, y: y + 4.5 });
    x += width + 14;
  }
  if (note) y += ROW - NOTE_ROW;
  for (const text of wrapped(note ?? "", frame.width, measure)) {
    y += NOTE_ROW;
    shapes.push({ ...style, text, x: 0, y: y + 4.5, fill: palette.muted });
  }
  return { shapes, bottom: y + ROW / 2 + PADDING };
}

export function figureOf(
  input: FigureInput,
  picture: Picture | undefined,
  bands: Band[],
  measure: Measure,
): Figure {
  const { frame, palette, titles } = input;
  const axes = axesOf(input, measure);
  const legend = legendOf(input, measure);
  return {
    title: titles.toReversed().join(" against "),
    box: [axes.left, -PADDING, frame.width + 2 * PADDING - axes.left, legend.bottom + PADDING],
    frame,
    palette,
    inside: [
      axes.grid,
      ...bands.map(({ path, colour, opacity }) => ({ path, fill: rgb(colour), opacity })),
      ...(picture ? modelShapes(input, picture) : []),
      ...pointShapes(input),
    ],
    outside: [...axes.shapes, ...legend.shapes],
  };
}
