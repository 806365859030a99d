export type Rgb = readonly [red: number, green: number, blue: number];

export interface Palette {
  paper: string;
  /** Whether the paper hides what is behind it. */
  opaque: boolean;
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
