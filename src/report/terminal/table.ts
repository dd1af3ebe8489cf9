// Aligns rows of text in columns.

import { stripVTControlCharacters } from "node:util";

/** Rows in aligned columns. Cells may be painted. */
export function table(rows: readonly (readonly string[])[]): string {
  const widthOf = (cell = ""): number => [...stripVTControlCharacters(cell)].length;
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => widthOf(row[column]))),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
