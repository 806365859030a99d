import type { Rgb } from "./picture.ts";

export interface Palette {
  paper: string;
  ink: string;
  muted: string;
  grid: string;
  /** For ticks and labels, without the size. */
  font: string;
  classes: Rgb[];
}

export const CLASS_COLOURS = 8;

export const css = (colour: Rgb, opacity = 1) => `rgb(${colour.join(" ")} / ${opacity})`;

export function classColour({ classes }: Palette, group: number): Rgb {
  return classes[group % classes.length];
}

/** The theme in force inside `parent`, which must be in the document. */
export function readPalette(parent: HTMLElement): Palette {
  const probe = parent.appendChild(document.createElement("span"));
  probe.style.forcedColorAdjust = "none";
  const resolve = (name: string) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  // A canvas turns any CSS colour, whatever its notation, into bytes.
  const context = new OffscreenCanvas(CLASS_COLOURS, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const classes = Array.from({ length: CLASS_COLOURS }, (_, group): Rgb => {
    context.fillStyle = resolve(`class-${group + 1}`);
    context.fillRect(group, 0, 1, 1);
    const [red, green, blue] = context.getImageData(group, 0, 1, 1).data;
    return [red, green, blue];
  });
  const [paper, ink, muted, grid] = ["paper", "ink", "muted", "grid"].map(resolve);
  const font = getComputedStyle(probe).fontFamily;
  probe.remove();
  return { paper, ink, muted, grid, font, classes };
}
