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

/** What Excel's plain CSV and its “Unicode text” are saved in, by their labels for `TextDecoder`. */
export const ENCODING_NAMES: Record<string, string> = {
  "utf-8": "UTF-8",
  "windows-1252": "Western (Windows-1252)",
  "utf-16le": "Unicode text (UTF-16)",
  big5: "Traditional Chinese (Big5)",
  gbk: "Simplified Chinese (GBK)",
  shift_jis: "Japanese (Shift JIS)",
  "euc-kr": "Korean (EUC-KR)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  macintosh: "Western, from a Mac (Mac Roman)",
  "utf-16be": "Big-endian UTF-16",
};

/** A file's bytes, or its text. */
export type TableSource = Uint8Array | ArrayBuffer | string;

export type Decimal = "." | ",";

/** Only for settling an ambiguous file: each is worked out from the file where it is left out. */
export interface TableOptions {
  delimiter?: Delimiter;
  decimal?: Decimal;
  /** Whether a line of column names stands above the rows. */
  header?: boolean;
  /** The names of columns to keep as text, whatever they hold. */
  text?: readonly string[];
  /** The names of text columns in which `NA`, `?` and their like are labels, and not missing values. */
  literal?: readonly string[];
  /** A label for `TextDecoder`, such as `"windows-1252"`. It is UTF-8 unless given, and is never guessed. */
  encoding?: string;
}

/** A line that holds something but is not a row. Lines count from 1. */
export interface SkippedLine {
  line: number;
  text: string;
  reason: "title" | "comment" | "units" | "repeated header" | "footer";
}

export type Dialect =
  | { format: "delimited"; delimiter: Delimiter; decimal: Decimal; header: boolean }
  | { format: "libsvm" | "arff" };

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
  /** Other readings that the user may have meant. */
  choices: TableChoice[];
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

/** The columns that a model needs of a later table. The others are read as text, so that none can be at fault. */
export type ExpectedKinds = ReadonlyMap<string, "number" | "text">;

/** A delimited file as it was typed, and where its table lies in it. */
export interface TypedText {
  text: string;
  delimiter: Delimiter;
  decimal: Decimal;
  /** All of the file, with its titles and empty rows. */
  records: Line[];
  header?: Line;
  /** One for each of the table's rows. */
  rows: Line[];
  width: number;
}

export interface ReadFile {
  table: Table;
  /** A format that has no lines of cells gives a `grid`: the names, and then a row for each of the table's. */
  typed(): TypedText | { grid: string[][] };
}
