// Shows the result of `journal import` on the terminal.

import { count } from "../../model/wording.ts";
import type { ImportResult } from "../imported.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

export function renderImported(screen: Screen, result: ImportResult): string {
  const { log, hidden, entries, next } = result;
  const fresh = entries.filter(({ created }) => created);
  const lacking = entries.filter(({ needsFix }) => needsFix !== null);
  const ready = fresh.filter(({ needsFix }) => needsFix === null);
  const closing = [
    `${log} has ${count(entries.length, "defect")}: ${fresh.length} new, ${entries.length - fresh.length} in the journal already.`,
    hidden && "No sandbox will hold that file.",
    lacking.length > 0 &&
      `${count(lacking.length, "entry still needs", "entries still need")} a fix commit: add \`fix: COMMIT\` to the entry, or put it in the log and import that again.`,
    lacking.length < entries.length && `Next, run \`${next}\`.`,
  ];
  const rows = [
    ...ready.map(({ path }) => `${paint(screen, "green", "added    ")}  ${plain(path)}`),
    ...lacking.map(
      ({ path, needsFix }) =>
        `${paint(screen, "yellow", "NEEDS FIX")}  ${plain(path)}  ${paint(screen, "dim", plain(needsFix ?? ""))}`,
    ),
  ];
  return [rows.join("\n"), fold(screen, "", closing.filter(Boolean).join(" "))]
    .filter(Boolean)
    .join("\n\n");
}
