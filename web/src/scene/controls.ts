// The names that a scene's `controls` and `locked` can hold.
import type { SettingKey } from "./settings.ts";

export const VIEW_NAMES = [
  "margin",
  "inspect",
  "surface",
  "loss",
  "dual",
  "kernel-trick",
  "kernel",
  "solver",
  "test",
  "compare",
  "tune",
] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** The parts of the page that `controls` and `locked` can name, besides the settings and the views. */
export const PARTS = [
  "data",
  "lessons",
  "points",
  "readout",
  "equation",
  "kernel-view",
  "legend",
  "share",
  "export",
] as const;
export type ControlKey = SettingKey | ViewName | (typeof PARTS)[number];

/** In `controls`, "kernel" is the menu of kernels, so the view of that name has another. */
export const controlOf = (view: ViewName): ControlKey => (view === "kernel" ? "kernel-view" : view);
