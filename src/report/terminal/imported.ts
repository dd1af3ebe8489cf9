// Shows the result of `journal import` on the terminal.

import { count, oneLine } from "../../model/wording.ts";
import type { Imported, ImportResult } from "../imported.ts";
import { renderDry } from "./cost.ts";
import { fold, paint, plain, type Screen } from "./screen.ts";

export function renderImported(screen: Screen, result: ImportResult): string {
  const { log, hidden, readBy, entries, passedOver, next, cost, dryRun } = result;
  if (readBy === null && cost)
    return `${fold(screen, "", `The author has to read ${log}.`)}\n\n${renderDry(screen, cost)}`;
  if (readBy === null) {
    const text = `UNDECIDED: the author has not read all of ${log}, and nothing is filed. Run \`${next}\` again.`;
    return fold(screen, "", text);
  }
  const fresh = entries.filter(({ created }) => created);
  const lacking = entries.filter(({ needsFix }) => needsFix !== null);
  const ready = fresh.filter(({ needsFix }) => needsFix === null);
  const closing = [
    `${log} has ${count(entries.length, "defect")}${readBy === "author" ? ", as the author reads it" : ""}: ${fresh.length} new, ${entries.length - fresh.length} in the journal already.`,
    passedOver.length > 0 &&
      `${count(passedOver.length, "part was", "parts were")} left out. If that hides a defect, file it with \`bebug journal add\`.`,
    hidden && !dryRun && "No sandbox will hold that file.",
    lacking.length > 0 &&
      `${count(lacking.length, "entry still needs", "entries still need")} a fix commit: add \`fix: COMMIT\` to the entry, or put it in the log and import that again.`,
    dryRun
      ? "This dry run wrote nothing."
      : lacking.length < entries.length && `Next, run \`${next}\`.`,
  ];
  const nameOf = ({ path, line, title }: Imported): string =>
    plain(path || `${log}:${line}  ${oneLine(title, 60)}`);
  const dim = (text: string): string => paint(screen, "dim", plain(text));
  const rows = [
    ...ready.map(
      (one) => `${paint(screen, "green", dryRun ? "would add" : "added    ")}  ${nameOf(one)}`,
    ),
    ...lacking.map(
      (one) =>
        `${paint(screen, "yellow", "NEEDS FIX")}  ${nameOf(one)}  ${dim(one.needsFix ?? "")}`,
    ),
    ...passedOver.map(
      ({ line, text, why }) =>
        `${dim("left out ")}  ${plain(`${log}:${line}  ${text}`)}  ${dim(why)}`,
    ),
  ];
  return [rows.join("\n"), fold(screen, "", closing.filter(Boolean).join(" "))]
    .filter(Boolean)
    .join("\n\n");
}
