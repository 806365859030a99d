// Which columns a new table is better off without, and which of those in use cost it rows.
import { count, plural } from "../../ui/format.ts";
import type { ColumnSummary } from "./summary.ts";

const ROW_NUMBER = /^(?:id|index|row|no\.?|nr\.?|#|unnamed: 0)$/i;
/** PassengerId, customer_id, ID number, "Order no.", but not acid or Humid. */
const ID_NAME =
  /(?:^|[\s_.-])(?:id|Id|ID)(?:$|[\s_.-])|[a-z](?:Id|ID)$|\w[\s_.-](?:[Nn]o|[Nn]r)\.?$|编号|編號|学号|學號/;
/** These name an identifier only where no value repeats. */
const UNIT_NAME =
  /^(?:patient|subject|participant|student|passenger|customer|user|sample|case|record|serial|obs|observation|code|key|rownames?)[\s_.-]?(?:id|no|number|code)?$/i;
/** Up to this many values are groups, such as five stores, whatever the column is called. */
const MOST_GROUPS = 10;
const MOST_NAMED = 5;

function countsRows({ values, missing }: ColumnSummary): boolean {
  const [first] = values;
  return !missing && (first === 0 || first === 1) && values.every((value, at) => value === first + at);
}

/** A column that only counts the rows is kept in a small table, where it may be the x of a curve. */
function isIdentifier(column: ColumnSummary, rows: number, columns: number): boolean {
  const { name, values, missing, numeric } = column;
  if (ROW_NUMBER.test(name)) return true;
  if (numeric && !values.every(Number.isInteger)) return false;
  const distinct = values.length === rows - missing || values.length > 1000;
  if (ID_NAME.test(name)) return distinct || values.length > MOST_GROUPS;
  return distinct && (UNIT_NAME.test(name) || (columns > 3 && rows > MOST_GROUPS && countsRows(column)));
}

/** Why a column is at first neither the target nor a predictor, in a table of this many rows and columns. */
export function reasonToLeaveOut(column: ColumnSummary, rows: number, columns: number): string | undefined {
  if (2 * column.missing > rows) return "mostly empty";
  return isIdentifier(column, rows, columns) ? "an identifier" : undefined;
}

function listed(items: string[]): string {
  const more = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${count(more)} more` : "");
}

/** A sentence on the columns in use that cost rows, dearest first, and one on those that were left out. */
export function columnRemarks(
  summaries: readonly ColumnSummary[],
  rows: number,
  used: ReadonlySet<string | null>,
) {
  const costly = summaries
    .filter(({ name, missing }) => missing && used.has(name))
    .sort((a, b) => b.missing - a.missing)
    .map(({ name, missing }) => `“${name}” (${count(missing)} ${plural(missing, "row")})`);
  const leftOut = summaries.flatMap((column) => {
    const reason = !used.has(column.name) && reasonToLeaveOut(column, rows, summaries.length);
    return reason ? `“${column.name}” (${reason})` : [];
  });
  return {
    cost: costly.length ? `Rows are left out for missing values in ${listed(costly)}.` : undefined,
    unused: leftOut.length ? `Not used: ${listed(leftOut)}.` : undefined,
  };
}
