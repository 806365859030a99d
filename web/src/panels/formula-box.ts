import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { SvmError } from "../../../wasm/src/error.ts";
import type { Objection } from "../engine/kernel-jobs.ts";
import type { Example } from "../scene/formula-examples.ts";
import { texOf } from "../scene/formula-tex.ts";
import { type FormulaKey, readFormula, withFormulas } from "../scene/formulas.ts";
import { draftsOf } from "../state/formula-drafts.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";
import { rounded } from "../ui/format.ts";
import { formula } from "../ui/formula.ts";

/** About how many characters fit on a line of the box, and how many are quoted on each side of a mistake. */
const LINE = 24;
const CONTEXT = 14;

/** The mistake, marked in a copy of the text round it, with a button for the name that was probably meant. */
function mistake(text: string, { message, place, nearest }: SvmError, type: (text: string) => void) {
  const { start, end } = place ?? { start: 0, end: text.length };
  const before = (start > CONTEXT ? "…" : "") + text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT) + (end + CONTEXT < text.length ? "…" : "");
  const name = nearest && (/^[A-Za-z][\w.]*$/.test(nearest) ? nearest : `\`${nearest}\``);
  const mend = () => type(text.slice(0, start) + name + text.slice(end));
  return html`<code>${before}<mark>${text.slice(start, Math.min(end, start + LINE)) || " "}</mark>${after}</code>
    ${message} ${name ? html`<button class="link" @click=${mend}>Use ${name}</button>` : nothing}`;
}

function objectionText({ rows, asymmetry }: Objection): string {
  const [first, second = first] = rows.map((row) => `row ${row + 1}`);
  if (!asymmetry)
    return `This has no finite value at ${first}${second === first ? "" : ` with ${second}`}, ringed on the plot.`;
  const [forth, back] = asymmetry.map((value) => rounded(value, 4));
  return `A kernel must be symmetric, but K(${first}, ${second}) = ${forth} and K(${second}, ${first}) = ${back}. Both are ringed on the plot.`;
}

interface Box {
  key: FormulaKey;
  /** Its place among the key's formulas. */
  index: number;
  label: string;
  /** What it defines, in TeX. */
  symbol: string;
  /** Stands beside the box. */
  beside?: unknown;
}

/** A box for one formula, and under it the formula typeset or its mistake. */
export function formulaBox(store: Store, { key, index, label, symbol, beside }: Box) {
  const drafts = draftsOf(store);
  const text = drafts.texts(key)[index];
  const tree = readFormula(store.scene.value, key, text);
  const type = (next: string) => drafts.type(key, drafts.texts(key).with(index, next));
  const keydown = (event: KeyboardEvent) => {
    if (event.key === "Escape") drafts.discard(key);
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    drafts.finish();
  };
  const wrong = tree instanceof SvmError;
  const id = `${key}-${index}-reading`;
  const reading = !wrong
    ? formula(`${symbol}=${texOf(tree)}`)
    : text.trim()
      ? mistake(text, tree, type)
      : html`Type a formula for ${formula(symbol)}.`;
  return html`<div class="formula-box">
    <div class="row">
      <textarea aria-label=${label} aria-invalid=${wrong} aria-describedby=${id} rows=${Math.min(6, 1 + Math.floor(text.length / LINE))}
        spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off" .value=${live(text)}
        ?disabled=${store.isLocked(key)} @input=${({ target }: Event) => type((target as HTMLTextAreaElement).value)}
        @keydown=${keydown} @blur=${() => drafts.finish()}></textarea>${beside}
    </div>
    <p id=${id} class=${wrong ? "mistake" : "kernel"} tabindex=${!wrong && text.length > LINE ? 0 : nothing}>${reading}</p>
  </div>`;
}

/** Why the points turn the typed text down, if they do. */
export function objection(store: Store, key: FormulaKey) {
  const found = draftsOf(store).of(key)?.objection;
  return found ? html`<p class="mistake" role="status">${objectionText(found)}</p>` : nothing;
}

export function exampleChoice(store: Store, key: FormulaKey, label: string, examples: readonly Example[]) {
  const typed = draftsOf(store).texts(key).join();
  const chosen = examples.find(({ formulas }) => formulas.join() === typed);
  const choose = (example?: Example) => {
    if (!example) return;
    draftsOf(store).discard(key);
    store.edit((scene) => withFormulas(scene, key, example.formulas));
  };
  const choices = [
    [undefined, "Choose…"] as const,
    ...examples.map((example) => [example, example.name] as const),
  ];
  return store.isLocked(key) ? nothing : select(label, choices, chosen, choose);
}
