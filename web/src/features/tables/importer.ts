import { signal } from "@preact/signals-core";
import { refusal, SCRIPT } from "../../../../wasm/src/table/foreign.ts";
import type { JobOutput } from "../../engine/jobs.ts";
import { invalid } from "../../scene/invalid.ts";
import { parseScene } from "../../scene/resolve.ts";
import type { Row } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import type { Store } from "../../state/store.ts";
import type { FeatureContext } from "../feature.ts";
import { type Draft, draftOfScene, draftOfTable, withChoices } from "./draft.ts";
import type { Reading, ReadOptions, Source } from "./read.ts";

export type Purpose = "train" | "predict";
export type NamedSource = Source & { name: string; isFolder?: boolean };

/** What the dialog shows. */
export type Stage = { purpose: Purpose; source?: NamedSource } & (
  | { kind: "asking" | "reading" }
  | { kind: "draft"; draft: Draft; reading?: Reading }
  | JobOutput<"predictFile">
);

const SCRIPT_NAME = /\.(?:r|rmd|qmd|py|ipynb|m|jl|m?js|ts|sh|sql|sas|do|c|cpp|java)$/i;
const MODEL_FILE =
  "This is a trained model, for svm.fromJSON in the JavaScript library. It has no table to show. To come back to a model here, export its scene and open that.";

/** Takes a file from its arrival to a scene or to predictions. The scene is untouched until the last step. */
export class Importer {
  readonly stage = signal<Stage | undefined>(undefined);
  readonly #store: Store;
  readonly #context: FeatureContext;
  /** The choices made so far about the file that is being read again. */
  #earlier?: Draft;

  constructor(context: FeatureContext) {
    this.#store = context.store;
    this.#context = context;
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

  /** A file goes to the dialog that is open, and is otherwise a table to train on. */
  open(content: File | string, isFolder = false): void {
    const source =
      typeof content === "string"
        ? { name: "Pasted text", content: new Blob([content]) }
        : { name: content.name, content, isFolder };
    this.#earlier = undefined;
    this.#read(this.stage.value?.purpose ?? "train", { ...source, options: {} });
  }

  /** Reads the same file with more options, or without any that were given before. */
  readonly reread = (more?: ReadOptions): void => {
    const stage = this.stage.value;
    if (!stage?.source) return;
    const { purpose, source } = stage;
    const { sheet, text = [], literal = [] } = source.options;
    // Another sheet is another table, to which no earlier choice applies.
    if (more?.sheet) this.#earlier = undefined;
    else if (stage.kind === "draft" && stage.draft.table.columns.length > 1) this.#earlier = stage.draft;
    const lists = { text: [...text, ...(more?.text ?? [])], literal: [...literal, ...(more?.literal ?? [])] };
    const options = more && !more.sheet ? { ...source.options, ...more, ...lists } : { sheet, ...more };
    this.#read(purpose, { ...source, options });
  };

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
