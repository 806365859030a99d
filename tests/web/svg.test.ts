import { expect, test } from "vitest";
import { bandsOf } from "../../web/src/features/export/bands.ts";
import { figureOf } from "../../web/src/features/export/figure.ts";
import { pathOf } from "../../web/src/features/export/simplify.ts";
import { toSvg } from "../../web/src/features/export/svg.ts";

const BLUE = [0, 0, 255];
const RED = [255, 0, 0];
const window = { x: [0, 4], y: [0, 2] };
const frame = { width: 400, height: 200, window };
const input = {
  frame,
  palette: { paper: "white", ink: "black", muted: "grey", classes: [BLUE, RED] },
  titles: ["across", "up"],
  marks: { x: [1, 3, 9, Number.NaN], y: [0.5, 2, 0, 0], group: [0, 1, 1, 0], flags: [0, 1, 0, 0] },
  legend: [
    { text: "a", group: 0 },
    { text: "boundary", line: "boundary" },
  ],
};
const measure = (text, size) => (text.length * size) / 2;
const svgOf = (change, picture?) => toSvg(figureOf({ ...input, ...change }, picture, [], measure));
const numbersIn = (path) => path.match(/-?[\d.]+/g).map(Number);

test("points and lines stand where a calculation by hand puts them", () => {
  const svg = svgOf({}, { window, boundary: [Float64Array.of(0, 0, 1, 0.5, 4, 2)], margins: [] });
  const plot = /<g clip-path.*?<\/g>/s.exec(svg)[0];
  expect([...plot.matchAll(/<use .*? (x=.*?)\/>/g)].map((match) => match[1])).toEqual([
    'x="100" y="150"',
    'x="300" y="0"',
  ]);
  expect(plot).toContain('d="M0 200L400 0"');
  for (const text of ["across", "up", "boundary", "3"]) expect(svg).toContain(`>${text}</text>`);
});

test("markup and control characters in a name cannot leave their text", () => {
  const svg = svgOf({ titles: ['</text><a b="c">&\u0001', "up"] });
  expect(svg).toContain(">&#60;/text&#62;&#60;a b=&#34;c&#34;&#62;&#38; </text>");
  expect(svg).not.toContain("<a ");
});

test("a long legend wraps, and the figure grows to hold it", () => {
  const legend = Array.from({ length: 40 }, (_, group) => ({ text: "long ".repeat(group + 1), group }));
  const { box, outside } = figureOf({ ...input, legend }, undefined, [], measure);
  const labels = outside.filter(({ text }) => text?.startsWith("long"));
  expect(labels).toHaveLength(40);
  for (const { text, x, y, size } of labels) {
    expect(x + measure(text, size)).toBeLessThanOrEqual(frame.width);
    expect(y).toBeLessThan(box[1] + box[3]);
  }
});

test("bands cover each colour's own region, and stack up to its opacity", () => {
  const [width, height] = [40, 20];
  const pixel = (column) => (column < 10 ? [...BLUE, 96] : column < 20 ? [...BLUE, 24] : [...RED, 48]);
  const data = Array.from({ length: width * height }, (_, at) => pixel(at % width)).flat();
  const bands = bandsOf({ ...window, pixels: { width, height, data } }, [BLUE, RED], frame);
  const reach = ({ path }) => numbersIn(path).filter((_, at) => at % 2 === 0);
  expect(bands.map((band) => [band.colour, Math.min(...reach(band)), Math.max(...reach(band))])).toEqual([
    [BLUE, 0, 200],
    [BLUE, 0, 100],
    [RED, 200, 400],
  ]);
  expect(1 - (1 - bands[0].opacity) * (1 - bands[1].opacity)).toBeCloseTo(96 / 255);
});

test("a simplified circle stays within the tolerance, with far fewer points", () => {
  const circle = Array.from({ length: 2001 }, (_, at) =>
    [Math.cos, Math.sin].map((f) => 100 * f((at * Math.PI) / 1000)),
  );
  const kept = numbersIn(pathOf([circle], 0.1));
  expect(kept.length / 2).toBeLessThan(200);
  for (let at = 2; at < kept.length; at += 2) {
    expect(Math.hypot(kept[at] + kept[at - 2], kept[at + 1] + kept[at - 1]) / 2).toBeGreaterThan(99.89);
  }
});
