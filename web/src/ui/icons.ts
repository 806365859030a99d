import { html, nothing } from "lit";

/** Outlines on a 20 × 20 grid. */
const ICONS = {
  point: "M10 3v3M10 14v3M3 10h3M14 10h3M11.2 10a1.2 1.2 0 1 1-2.4 0a1.2 1.2 0 1 1 2.4 0",
  spray: "M4 9h6v8H4zM5.5 9V6h3v3M12 5h.1M15 3h.1M15 7h.1M17.5 5h.1M17.5 9.5h.1",
  move: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2",
  erase: "M8 16.5h9M8 16.5H6l-3-3.2 8.5-9.3 5 5zM7 9l5 4.5",
  relabel: "M3 3h6.5l7.5 7.5-6.5 6.5L3 9.5zM6.7 6.7h.1",
  undo: "M7 4L3.5 7.5 7 11M3.5 7.5H12a4.2 4.2 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.2 4.2 0 0 0 8 16h4",
  clear: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5l.8 11.5h8.4L15 5.5",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  expand: "M11.5 3.5h5v5M16.5 3.5L11.5 8.5M8.5 16.5h-5v-5M3.5 16.5l5-5",
  shrink: "M16.5 8.5h-5v-5M11.5 8.5l5-5M3.5 11.5h5v5M8.5 11.5l-5 5",
  swap: "M5.5 3v11.5H17M3 5.5L5.5 3 8 5.5M14.5 12l2.5 2.5-2.5 2.5",
  grid: "M3 7h14M3 13h14M7 3v14M13 3v14",
  table: "M3.5 4h13v12h-13zM3.5 8h13M3.5 12h13M8 4v12",
  chevron: "M6 8l4 4 4-4",
  close: "M5 5l10 10M15 5L5 15",
  share: "M10 12.5V3M6.5 6.2L10 3l3.5 3.2M4 11v6h12v-6",
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName) {
  return html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

/** A disabled one can still hold the focus, since a button such as Clear disables itself when it is pressed. */
export function iconButton(name: IconName, label: string, action: (event: Event) => void, disabled = false) {
  return html`<button class="quiet square" title=${label} aria-label=${label} aria-disabled=${disabled || nothing}
    @click=${disabled ? nothing : action}>
    ${icon(name)}
  </button>`;
}
