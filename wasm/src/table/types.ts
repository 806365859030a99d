/** `null` is a missing value. */
export type Cell = number | string | null;

/** `" "` is any run of spaces and tabs. `"  "` is a run of two or more, so that a cell may hold single spaces. */
export type Delimiter = "\t" | ";" | "|" | "," | "  " | " ";

export const DELIMITER_NAMES: Record<Delimiter, string> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  "|": "bars",
  " ": "spaces",
  "  ": "wide spaces",
};

export type Decimal = "." | ",";

/** Only for settling an ambiguous file: each is worked out from the file where it is left out. */
export interface TableOptions {
  delimiter?: Delimiter;
  decimal?: Decimal;
  /** Whether a line of column names stands above the rows. */
  header?: boolean;
  /** The names of columns to keep as text, whatever they hold. */
  text?: readonly string[];
}

/** A line that holds something but is not a row. Lines count from 1. */
export interface SkippedLine {
  line: number;
  text: string;
  reason: "title" | "comment" | "units" | "repeated header" | "footer";
}

export type Dialect =
  { format: "delimited"; delimiter: Delimiter; decimal: Decimal; header: boolean } | { format: "libsvm" };

export interface Table {
  /** Distinct, and never empty. */
  columns: string[];
  /** For each column, what its cells are, apart from the missing ones. */
  kinds: ("number" | "text")[];
  rows: Cell[][];
  /** R's row names, where the file has them. They are not among the columns. */
  rowNames?: string[];
  dialect: Dialect;
  skipped: SkippedLine[];
  /** A sentence for each decision that the user should check, such as a renamed column. */
  notes: string[];
}

/** One way to settle an ambiguous file: read it again with `options` added. */
export interface TableChoice {
  label: string;
  options: TableOptions;
}

/** A row of the file as written, with the number of its first line. */
export interface Line {
  number: number;
  cells: string[];
}
