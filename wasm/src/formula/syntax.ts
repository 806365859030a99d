import jsep from "jsep";
import { FORMULA_LIMITS } from "./tree.ts";

/** A node of jsep's, with the place of each token. */
export type Syntax = jsep.CoreExpression & { start?: number; end?: number };

/** Throws, for the characters from `start` up to `end`. */
export type Refuse = (start: number, end: number, problem: string, tooLarge?: boolean) => never;

interface JsepParser extends Omit<jsep.HookScope, "gobbleToken" | "gobbleIdentifier"> {
  gobbleIdentifier(): jsep.PossibleExpression;
  gobbleToken(): jsep.PossibleExpression;
  parse(): Syntax;
}

/** The package exports its class, but its types leave that out. */
const { Jsep } = jsep as unknown as { Jsep: new (text: string) => JsepParser };

/** jsep reads JavaScript. This adds what R has otherwise: `^` binds tighter than a sign, and `names in back ticks`. */
class FormulaParser extends Jsep {
  depth = 0;
  refuse!: Refuse;

  override gobbleToken(): jsep.PossibleExpression {
    this.gobbleSpaces();
    const start = this.index;
    if (++this.depth > FORMULA_LIMITS.depth) {
      this.refuse(start, start + 1, `The formula is nested more than ${FORMULA_LIMITS.depth} deep.`, true);
    }
    const token = this.char === "`" ? this.gobbleQuotedName() : super.gobbleToken();
    // A token in brackets keeps the place of what is inside them.
    if (token) token.start ??= start;
    if (token) token.end ??= this.expr.slice(0, this.index).trimEnd().length;
    const node = token && this.gobblePower(token);
    this.depth--;
    return node;
  }

  /** A name may have dots in it, as Petal.Length has. */
  override gobbleIdentifier(): jsep.Identifier {
    const [name] = /^[\p{L}\p{M}\d_.]*/u.exec(this.expr.slice(this.index)) ?? [""];
    if (!name) this.throwError("No name");
    this.index += name.length;
    return { type: "Identifier", name };
  }

  gobbleQuotedName(): jsep.Identifier {
    const close = this.expr.indexOf("`", this.index + 1);
    const name = this.expr.slice(this.index + 1, close);
    this.index = close + 1;
    return { type: "Identifier", name };
  }

  gobblePower(left: jsep.Expression): jsep.Expression {
    this.gobbleSpaces();
    const sign = ["^", "**"].find((text) => this.expr.startsWith(text, this.index));
    if (!sign) return left;
    this.index += sign.length;
    const right = this.gobbleToken() || this.throwError("No exponent");
    return { type: "BinaryExpression", operator: "^", left, right };
  }
}

/** What text copied from a book has for these signs. */
const TYPESET: Record<string, string> = { "−": "-", "×": "*", "·": "*", "⋅": "*", "\u00a0": " " };
const QUOTED = /`[^`]*`/g;

/** Refuses the characters and commas that jsep would accept or pass over. */
function checkCharacters(text: string, refuse: Refuse): void {
  const bare = text.replace(QUOTED, (name) => "n".repeat(name.length));
  const stray = /[^\p{L}\p{M}\d_ \t\r\n.+\-*/^(),]|(?<=^|\()\s*,|,(?=\s*(\)|$))/u.exec(bare);
  if (!stray) return;
  const sign = stray[0].trimStart() || stray[0];
  const end = stray.index + stray[0].length;
  const hint = sign === "[" ? " Write a coordinate as u1 or x1." : "";
  refuse(end - sign.length, end, `“${sign}” does not belong here.${hint}`);
}

export function readSyntax(typed: string, refuse: Refuse): Syntax {
  const text = typed.replace(/`[^`]*`|[−×·⋅\u00a0]/g, (sign) => TYPESET[sign] ?? sign);
  checkCharacters(text, refuse);
  const parser = Object.assign(new FormulaParser(text), { refuse });
  try {
    return parser.parse();
  } catch (error) {
    const { index, description } = error as { index?: number; description?: string };
    if (index === undefined) throw error;
    if (index >= text.length) {
      const open = /^(Unclosed|Expected \))/.test(description ?? "");
      refuse(text.length, text.length, open ? "A closing bracket is missing." : "The formula is unfinished.");
    }
    const product = description?.startsWith("Variable names") ? " Write * for a product." : "";
    return refuse(index, index + 1, `“${text[index]}” does not belong here.${product}`);
  }
}
