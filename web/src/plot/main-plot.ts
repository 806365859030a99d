import { batch, computed, effect, signal } from "@preact/signals-core";
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { columnTitle } from "../scene/datasets.ts";
import { visibleRows } from "../scene/marks.ts";
import { viewportShowing } from "../scene/viewport.ts";
import { derive } from "../state/derive.ts";
import { draftsOf } from "../state/formula-drafts.ts";
import type { Store } from "../state/store.ts";
import { watch } from "../ui/watch.ts";
import { circles, crosshair, halo } from "./highlights.ts";
import { cursorOf, listenToKeys } from "./keys.ts";
import { noticeRoom } from "./notice-room.ts";
import { plotButtons } from "./plot-buttons.ts";
import { type Overlay, type Plot, PlotCanvas } from "./plot-canvas.ts";
import { pointTable } from "./point-table.ts";
import { listenToPointers } from "./pointers.ts";
import { readPalette } from "./read-palette.ts";
import { switchesOf } from "./switches.ts";
import { BRUSH_RADIUS, isMovable } from "./tools.ts";

/** The plot that is drawn on: it measures itself for the store, and shows what the store holds. */
export class MainPlot {
  readonly #store: Store;
  readonly #table;
  #painted?: () => void;
  readonly #canvas = new PlotCanvas();
  /** The element that takes the pointer and the keys. */
  readonly surface = this.#canvas.element;
  /** Whether the panel is under the plot, as on a phone. */
  readonly stacked = signal(false);
  /** What features draw among the points. */
  readonly overlays = signal<readonly Overlay[]>([]);
  /** All that is on the plot, as plain data. */
  readonly plot = computed<Plot | undefined>(() => {
    const { frame, palette, density, scene, training } = this.#store;
    const { marks, linesOff } = switchesOf(this.#store);
    if (!frame.value || !palette.value) return undefined;
    return {
      frame: frame.value,
      palette: palette.value,
      density: density.value,
      titles: scene.value.axes.map((name) => columnTitle(scene.value, name)),
      marks: marks.value,
      linesOff: linesOff.value,
      picture: this.#picture.value,
      opacity:
        training.progress.value !== undefined && !training.sketched.value
          ? 0.25
          : draftsOf(this.#store).unfinished.value
            ? 0.5
            : 1,
      overlays: this.#overlays.value,
    };
  });

  readonly #picture = computed((): Plot["picture"] => {
    const { shown, training } = this.#store;
    const { veiled, backdrop } = switchesOf(this.#store);
    const [picture, tint] = [
      shown.value && !veiled.value ? training.picture.value : undefined,
      backdrop.value,
    ];
    return tint ? { window: tint, boundary: [], margins: [], ...picture, tint } : picture;
  });

  readonly #brush = computed(() => {
    const { tool, pointer, editable } = this.#store;
    return editable.value && tool.value !== "point" && tool.value !== "move" ? pointer.value : undefined;
  });

  readonly #highlighted = computed(() => {
    const { selected, shown } = this.#store;
    const rows = [
      ...(shown.value?.failure?.rows ?? []),
      ...draftsOf(this.#store).rows.value,
      ...(selected.value === undefined ? [] : [selected.value]),
    ];
    return rows.length ? halo(this.#store.plainMarks.value, rows) : undefined;
  });

  readonly #cursor = computed(() => {
    const { keyboard, selected, frame } = this.#store;
    return keyboard.value && frame.value && selected.value === undefined
      ? crosshair(cursorOf(this.#store))
      : undefined;
  });

  readonly #overlays = derive(
    () => [this.overlays.value, this.#highlighted.value, this.#brush.value, this.#cursor.value],
    () => {
      const brush = this.#brush.value && circles([this.#brush.value], BRUSH_RADIUS, 0.75);
      return [...this.overlays.value, this.#highlighted.value, brush, this.#cursor.value].filter(
        (each) => each !== undefined,
      );
    },
  );

  /** Measuring once the layout round it is rendered lets the engine work while the browser draws the first frame. */
  readonly #placed = (area?: Element) => area && queueMicrotask(() => this.measure());

  constructor(store: Store) {
    this.#store = store;
    this.#table = pointTable(store);
    this.surface.part.add("plot");
    this.surface.tabIndex = 0;
    this.surface.setAttribute("role", "application");
    this.surface.setAttribute("aria-describedby", "key-help");
    this.surface.setAttribute("aria-label", "Plot of the points and the model");
  }

  /** Reads the theme again. Call it after changing a custom property that the plot uses. */
  measure(): void {
    const { offsetWidth: width, offsetHeight: height } = this.surface;
    const { size, palette, density } = this.#store;
    if (!width || !height) return;
    const theme = readPalette(this.surface);
    const style = getComputedStyle(this.surface);
    const [magnified, grown, stacked] = ["--magnify", "--grow", "--stacked"].map((name) =>
      Number(style.getPropertyValue(name)),
    );
    batch(() => {
      this.stacked.value = stacked > 0;
      if (width !== size.peek()?.width || height !== size.peek()?.height) this.#resize(width, height);
      if (JSON.stringify(theme) !== JSON.stringify(palette.peek())) palette.value = theme;
      density.value = devicePixelRatio * magnified * grown;
    });
  }

  /** If every point was in sight, every point stays so, as when a view opens or a phone is turned. */
  #resize(width: number, height: number): void {
    const { frame, size, scene, plainMarks } = this.#store;
    const [before, marks] = [frame.value, plainMarks.value];
    size.value = { width, height };
    if (!before || !frame.value) return;
    const [seen, left] = [before, frame.value].map((each) => visibleRows(each, marks).length);
    if (left < seen && seen === marks.x.filter(Number.isFinite).length)
      this.#store.look({ viewport: viewportShowing(scene.value.viewport, before.window, marks) });
  }

  /** Paints without waiting for a frame. */
  paintNow(): void {
    if (!this.plot.value) return;
    this.#canvas.draw(this.plot.value);
    this.#painted?.();
  }

  /** Paints at most once a frame, and calls `painted` each time, until `signal` aborts. */
  connect(signal: AbortSignal, painted: () => void): void {
    this.#painted = painted;
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(this.surface);
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) {
      matchMedia(query).addEventListener("change", () => this.measure(), { signal });
    }
    listenToPointers(this.#store, this.surface, signal);
    listenToKeys(this.#store, this.surface, signal);

    let request = 0;
    const paint = () => {
      request = 0;
      this.paintNow();
    };
    const stop = effect(() => {
      void [this.plot.value, this.#store.training.outcome.value];
      request ||= requestAnimationFrame(paint);
    });
    const stopSwitches = switchesOf(this.#store).start();
    signal.addEventListener("abort", () => {
      stop();
      stopSwitches();
      cancelAnimationFrame(request);
      observer.disconnect();
    });
  }

  /** The plot, and the rooms kept round it. `beneath` stands under it, and `welcome` joins the first caption. */
  render(beneath: unknown, welcome: unknown) {
    const store = this.#store;
    const plot = () => html`<div class="plot" data-tool=${store.editable.value ? store.tool.value : "move"}
      data-settled=${store.training.settled.value} data-gripping=${store.awake.value && isMovable(store)}>
      ${this.surface}
    </div>`;
    return html`<div class="plot-area" ${ref(this.#placed)}>
      ${watch(plot)}${beneath}${watch(() => plotButtons(store, this.#table.open))}
      ${watch(() => noticeRoom(store, welcome))}${watch(this.#table.render)}
    </div>`;
  }
}
