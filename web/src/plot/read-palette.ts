import { CLASS_COLOURS, type Palette, type Rgb } from "../scene/palette.ts";

/** The theme in force inside `parent`, which must be in the document. */
export function readPalette(parent: HTMLElement): Palette {
  const probe = parent.appendChild(document.createElement("span"));
  probe.style.forcedColorAdjust = "none";
  const resolve = (name: string) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  // A canvas turns any CSS colour, whatever its notation, into bytes.
  const context = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.globalCompositeOperation = "copy";
  const bytesOf = (colour: string) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    return context.getImageData(0, 0, 1, 1).data;
  };
  const classes = Array.from({ length: CLASS_COLOURS }, (_, group): Rgb => {
    const [red, green, blue] = bytesOf(resolve(`class-${group + 1}`));
    return [red, green, blue];
  });
  const [paper, ink, muted, grid] = ["paper", "ink", "muted", "grid"].map(resolve);
  const font = getComputedStyle(probe).fontFamily;
  probe.remove();
  return { paper, opaque: bytesOf(paper)[3] === 255, ink, muted, grid, font, classes };
}
