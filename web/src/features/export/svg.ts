import { type Figure, FONT, type Outline, type Shape, type Text } from "./figure.ts";
import { outlinesOf } from "./mark-outlines.ts";
import { short } from "./simplify.ts";

/** XML has no way at all to write most control characters. */
const escaped = (text: string) =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function tag(
  name: string,
  attributes: Record<string, string | number | false | undefined>,
  content?: string,
) {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined || value === false) return "";
    return ` ${key}="${typeof value === "number" ? Number(value.toFixed(3)) : escaped(value)}"`;
  });
  return `<${name}${written.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

function pathTag({ path, fill = "none", stroke, width, dash, opacity }: Outline): string {
  const dashes = dash?.map(short).join(" ") || undefined;
  return tag("path", { d: path, fill, stroke, "stroke-width": width, "stroke-dasharray": dashes, opacity });
}

function textTag({ text, x, y, size, fill, anchor, bold, upright }: Text): string {
  const transform = upright && `rotate(-90 ${short(x)} ${short(y)})`;
  const font = { "font-size": size, "font-weight": bold && "bold", "text-anchor": anchor };
  return tag("text", { x, y, fill, ...font, transform }, escaped(text));
}

/** Plain SVG 1.1 with no style sheet and no bitmap, which slide and drawing programs can edit. */
export function toSvg({ title, box, frame, palette, inside, outside }: Figure): string {
  const symbols = new Map<string, string>();
  const write = (shape: Shape) => {
    if ("path" in shape) return pathTag(shape);
    if ("text" in shape) return textTag(shape);
    const id = `mark-${shape.group ?? "any"}-${shape.flags}-${shape.radius}`;
    if (!symbols.has(id)) {
      const look = { id, transform: `scale(${shape.radius})`, "stroke-linecap": "round" };
      symbols.set(id, tag("g", look, outlinesOf(shape, palette).map(pathTag).join("")));
    }
    return tag("use", { "xlink:href": `#${id}`, x: short(shape.x), y: short(shape.y) });
  };
  const lines = (parts: string[]) => `\n${parts.join("\n")}\n`;
  const [x, y, width, height] = box;
  const plot = tag("g", { "clip-path": "url(#plot-area)" }, lines(inside.map(write)));
  const around = outside.map(write);
  const clip = tag(
    "clipPath",
    { id: "plot-area" },
    tag("rect", { width: frame.width, height: frame.height }),
  );
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    width,
    height,
    viewBox: box.join(" "),
    "font-family": FONT,
    "fill-rule": "evenodd",
    "stroke-linejoin": "round",
  };
  const parts = [
    tag("title", {}, escaped(title)),
    tag("defs", {}, lines([clip, ...symbols.values()])),
    tag("rect", { x, y, width, height, fill: palette.paper }),
    plot,
    ...around,
  ];
  return `${tag("svg", root, lines(parts))}\n`;
}
