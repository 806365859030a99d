import { signal } from "@preact/signals-core";
import { refusal, SCRIPT } from "../../../../wasm/src/table/foreign.ts";
import type { JobOutput } from "../../engine/jobs.ts";
import { invalid } from "../../scene/invalid.ts";
import { parseScene } from "../../scene/resolve.ts";
import type { Row } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import type { Store } from "../../state/store.ts";
import type { FeatureContext } from "../feature.ts";
import { type Draft, draftOfTable, withChoices } from "./draft.ts";
import { keepsPicture } from "./draft-scene.ts";
import { withFirstPicture } from "./first-picture.ts";
import type { Reading, ReadOptions, Source } from "./read.ts";
import { draftOfScene, rememberSpellings } from "./revision.ts";
import type { TestFile } from "./test-set.ts";
import { verdictOn } from "./verdict.ts";

export type Purpose = "train" | "predict";
export type NamedSource = Source & { name: string; isFolder?: boolean };

/** What the dialog shows. */
export type Stage = { purpose: Purpose; source?: NamedSource } & (
  | { kind: "asking" | "reading" }
  | { kind: "draft"; draft: Draft; reading?: Reading; opening?: boolean }
  | JobOutput<"predictFile">
);

const SCRIPT_NAME = /\.(?:r|rmd|qmd|py|ipynb|m|jl|m?js|ts|sh|sql|sas|do|c|cpp|java)$/i;
const MODEL_FILE =
  "This is a trained model, for svm.fromJSON in the JavaScript library. It has no table to show. To come back to a model here, export its scene and open that.";

/** Options for reading a file again: more of them, or none but the sheet. */
function withMore(options: ReadOptions, more?: ReadOptions): ReadOptions {
  const { sheet, text = [], literal = [] } = options;
  const lists = { text: [...text, ...(more?.text ?? [])], literal: [...literal, ...(more?.literal ?? [])] };
  return more && !more.sheet ? { ...options, ...more, ...lists } : { sheet, ...more };
}

/** Takes a file from its arrival to a scene or to predictions. The scene is untouched until the last step. */
export class Importer {
  readonly stage = signal<Stage | undefined>(undefined);
  /** The text that narrows a long list of columns. */
  readonly search = signal("");
  readonly #store: Store;
  readonly #context: FeatureContext;
  /** The choices made so far about the file that is being read again. */
  #earlier?: Draft;

  constructor(context: FeatureContext) {
    this.#store = context.store;
    this.#context = context;
    this.stage.subscribe((stage) => {
      if (stage?.kind !== "draft") this.search.value = "";
    });
  }

  close(): void {
    this.stage.value = this.#earlier = undefined;
  }

  ask(purpose: Purpose): void {
    this.stage.value = { kind: "asking", purpose };
  }

  /** Opens the present scene's choices of columns and rows. */
  revise(): void {
    this.stage.value = { kind: "draft", purpose: "train", draft: draftOfScene(this.#store.scene.value) };
  }

  /** A file goes to the dialog that is open, or to the test set that it asks for. Otherwise it is a table to train on. */
  readonly open = (content: File | string, isFolder = false): void => {
    const source =
      typeof content === "string"
        ? { name: "Pasted text", content: new Blob([content]) }
        : { name: content.name, content, isFolder };
    this.#earlier = undefined;
    if (this.#testFile()) {
      // A test file is nearly always saved as its training file was.
      const { encoding } = this.stage.value?.source?.options ?? {};
      this.#attach({ ...source, options: encoding ? { encoding } : {} });
    } else this.#read(this.stage.value?.purpose ?? "train", { ...source, options: {} });
  };

  /** Reads the same file with more options, or without any that were given before. */
  readonly reread = (more?: ReadOptions): void => {
    const stage = this.stage.value;
    if (!stage?.source) return;
    const { purpose, source } = stage;
    // Another sheet is another table, to which no earlier choice applies.
    if (more?.sheet) this.#earlier = undefined;
    else if (stage.kind === "draft" && stage.draft.table.columns.length > 1) this.#earlier = stage.draft;
    this.#read(purpose, { ...source, options: withMore(source.options, more) });
  };

  readonly rereadTest = (more?: ReadOptions): void => {
    const { name = "", source } = this.#testFile() ?? {};
    if (source) this.#attach({ ...source, name, options: withMore(source.options, more) });
  };

  /** Makes the draft the scene, unless its choices change or the dialog closes while the picture is being chosen. */
  async accept(): Promise<void> {
    const [store, stage, engine] = [this.#store, this.stage.value, this.#store.engine.value];
    const scene = stage?.kind === "draft" && !stage.opening && verdictOn(stage.draft).scene;
    if (!scene || !engine) return;
    let pictured = scene;
    if (!keepsPicture(stage.draft, scene)) {
      const waiting = { ...stage, opening: true };
      const overtaken = new AbortController();
      this.stage.value = waiting;
      const stop = this.stage.subscribe((now) => now !== waiting && overtaken.abort());
      // A table that defeats the search still opens, and the plot then says what is wrong with it.
      pictured = await withFirstPicture(scene, engine, overtaken.signal).catch(() => scene);
      stop();
      if (overtaken.signal.aborted) return;
    }
    store.selected.value = store.alert.value = undefined;
    rememberSpellings(pictured, stage.draft);
    store.edit(() => pictured);
    this.close();
  }

  #testFile(): TestFile | undefined {
    const stage = this.stage.value;
    return stage?.kind === "draft" && stage.draft.test.kind === "file" ? stage.draft.test : undefined;
  }

  async #attach(source: NamedSource): Promise<void> {
    const show = (result: Partial<TestFile>) => {
      const stage = this.stage.value as Stage & { kind: "draft" };
      const test: TestFile = { kind: "file", name: source.name, source, ...result };
      this.stage.value = { ...stage, draft: { ...stage.draft, test } };
    };
    show({});
    const { table, target, predictors } = (this.stage.value as Stage & { kind: "draft" }).draft;
    const input = { source, known: table, needed: target === null ? predictors : [...predictors, target] };
    const result = await this.#store.engine.value?.run("readTestFile", input).catch((error) => ({
      fault: { kind: "fault", message: failureOf(error).message, choices: [] } as const,
    }));
    if (result && this.#testFile()?.source === source) show(result);
  }

  async #read(purpose: Purpose, source: NamedSource): Promise<void> {
    const { engine, scene, fit } = this.#store;
    const waiting: Stage = { kind: "reading", purpose, source };
    this.stage.value = waiting;
    try {
      if (source.isFolder) throw invalid("This is a folder, not a table. Open one of the files inside it.");
      if (SCRIPT_NAME.test(source.name)) throw refusal(SCRIPT);
      if (purpose === "predict" && !fit.value) throw invalid("There is no trained model to predict with.");
      const points: Row[] = [];
      const onReport = (rows: unknown) => {
        for (const row of rows as Row[]) points.push(row);
      };
      const result = await (purpose === "train"
        ? engine.value?.run("readFile", source, { onReport })
        : engine.value?.run("predictFile", { source, scene: scene.value }));
      if (!result || this.stage.value !== waiting) return;
      if (result.kind === "json") await this.#openJson(result.value, source);
      else if (result.kind !== "table") this.stage.value = { ...result, purpose, source };
      else {
        const fresh = draftOfTable({ columns: result.columns, points }, result.summaries);
        const draft = this.#earlier ? withChoices(fresh, this.#earlier) : fresh;
        this.stage.value = { kind: "draft", purpose, source, draft, reading: result.reading };
      }
    } catch (error) {
      if (this.stage.value !== waiting) return;
      this.stage.value = { kind: "fault", purpose, source, message: failureOf(error).message, choices: [] };
    }
  }

  async #openJson(value: Record<string, unknown>, { content }: Source): Promise<void> {
    if (value.format === "svm-playground-model") throw invalid(MODEL_FILE);
    if (Array.isArray(value.steps) || Array.isArray(value.answers)) {
      const offer = new CustomEvent("svm-lesson-file", { detail: await content.text(), cancelable: true });
      if (this.#context.element.dispatchEvent(offer))
        throw invalid("This belongs to a lesson, and this page offers no lessons.");
    } else {
      if (!value.points && !value.dataset) throw invalid("This JSON is not a scene: it has no points.");
      await this.#context.openFile(parseScene(value));
    }
    this.close();
  }
}
