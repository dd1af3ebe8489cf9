// The full-screen loop in which a person labels unjudged findings, one key each.

import { on } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Label } from "../model/finding.ts";
import { sumOf } from "../model/lists.ts";
import { count, oneLine } from "../model/wording.ts";
import { nameOf, summaryOf, verdictWords } from "../report/summary.ts";
import { fold, paint, plain, type Screen } from "../report/terminal/screen.ts";
import { type Question, renderQuestion, renderStanding } from "../report/terminal/unjudged.ts";
import type { Labelling } from "../workflows/label/one-by-one.ts";
import type { PersonsLabel } from "../workflows/label/record.ts";
import { EXIT } from "./exit-codes.ts";
import { screenOf } from "./output.ts";

export interface Terminal {
  /** The names of the keys that are pressed. */
  keys: AsyncIterable<string>;
  screen(): Screen & { height: number };
  draw(lines: readonly string[]): void;
}

const LABEL_KEYS: Record<string, Label> = { h: "hit", v: "valid", f: "false", d: "duplicate" };
/** For a reply that may be no review. */
const RUN_KEYS: Record<string, PersonsLabel> = {
  c: "clean",
  i: "invalid",
  h: "hit",
  v: "valid",
  f: "false",
};
const SCROLL_KEYS: Record<string, number> = {
  up: -1,
  down: 1,
  pageup: -10,
  pagedown: 10,
  space: 10,
};

/** Asks for a label on each unjudged finding, and returns how many were given. */
export async function step(labelling: Labelling, terminal: Terminal): Promise<number> {
  const done: { id: string; skipped: boolean }[] = [];
  let question: Question | undefined;
  let [news, top] = ["", 0];
  const open = (): ReturnType<Labelling["unjudged"]> =>
    labelling.unjudged().filter(({ id }) => !done.some((one) => one.skipped && one.id === id));

  async function advance(wanted?: string): Promise<void> {
    const next = open().find(({ id }) => id === wanted) ?? open()[0];
    question = next && (await labelling.question(next.id));
    top = 0;
  }

  function draw(): void {
    const screen = terminal.screen();
    const rule = paint(screen, "dim", "─".repeat(screen.width));
    const tipping = open().filter(({ tips }) => tips).length;
    const left = `${count(open().length, "finding")} left. ${question?.tips ? `This is one of ${tipping} that could tip a verdict.` : "No verdict waits for this one."}`;
    const head = question
      ? [renderStanding(screen, question.standing), paint(screen, "dim", left), rule]
      : [paint(screen, "bold", "That was the last one."), rule];
    const body = question
      ? renderQuestion(screen, question)
      : fold(screen, "", summaryOf(labelling.report().passes)).split("\n");
    const room = Math.max(1, screen.height - head.length - 3);
    top = Math.max(0, Math.min(top, body.length - fitting(screen, body.toReversed(), room)));
    const shown = body.slice(top, top + fitting(screen, body.slice(top), room));
    const words = question ? [...Object.values(keysFor(question)), "skip"] : [];
    const keys = [...words, ...(done.length > 0 ? ["undo"] : []), "quit"].map(
      (word) => `[${paint(screen, "bold", word.charAt(0))}]${word.slice(1)}`,
    );
    const more = top + shown.length < body.length ? ["↓ more"] : [];
    const foot = [rule, [...keys, ...more].join("  "), oneLine(plain(news), screen.width)];
    terminal.draw([...head, ...shown, ...foot]);
  }

  await advance();
  draw();
  for await (const key of terminal.keys) {
    const label = question && keysFor(question)[key];
    if (key === "q" || key === "escape") break;
    if (question && label) {
      const { id } = question;
      news = `${id} is ${label}.${await changesFrom(labelling, () => labelling.label(id, label))}`;
      done.push({ id, skipped: false });
      await advance();
    } else if (question && key === "s") {
      news = `Skipped ${question.id}.`;
      done.push({ id: question.id, skipped: true });
      await advance();
    } else if (key === "u" && done.length > 0) {
      const last = done.pop();
      news = `Undone.${last?.skipped ? "" : await changesFrom(labelling, labelling.undo)}`;
      await advance(last?.id);
    } else top += SCROLL_KEYS[key] ?? 0;
    draw();
  }
  return done.filter(({ skipped }) => !skipped).length;
}

function keysFor({ doubtful }: Question): Record<string, PersonsLabel> {
  return doubtful ? RUN_KEYS : LABEL_KEYS;
}

/** How many of the lines fit into `room` rows, where long ones wrap. At least one does. */
function fitting({ width }: Screen, lines: readonly string[], room: number): number {
  const rows = (line: string): number =>
    Math.ceil(stripVTControlCharacters(line).length / width) || 1;
  let fit = Math.min(lines.length, room);
  while (fit > 1 && sumOf(lines.slice(0, fit), rows) > room) fit--;
  return fit;
}

/** Does something, and says which verdicts it changed. */
async function changesFrom(labelling: Labelling, action: () => unknown): Promise<string> {
  const before = labelling.report().passes.map(verdictWords);
  await action();
  const { passes } = labelling.report();
  return passes
    .map((pass, index) =>
      verdictWords(pass) === before[index]
        ? ""
        : ` ${nameOf(pass, passes)}: ${before[index]} → ${verdictWords(pass)}.`,
    )
    .join("");
}

/** Runs `step` on the real terminal, in a screen of its own that leaves the scrollback alone. */
export async function stepOnTerminal(labelling: Labelling): Promise<number> {
  const { stdin, stdout } = process;
  const restore = (): void => {
    stdout.write("\x1b[?25h\x1b[?1049l");
    stdin.setRawMode(false).pause();
  };
  const resized = (): boolean => stdin.emit("keypress", "", {});
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  stdout.on("resize", resized).write("\x1b[?1049h\x1b[?25l");
  process.once("exit", restore);
  try {
    return await step(labelling, {
      keys: namesOf(on(stdin, "keypress")),
      screen: () => ({ ...screenOf(stdout), height: stdout.rows || 24 }),
      draw: (lines) => stdout.write(`\x1b[H\x1b[J${lines.join("\n")}`),
    });
  } finally {
    stdout.off("resize", resized);
    process.off("exit", restore);
    restore();
  }
}

async function* namesOf(presses: AsyncIterable<unknown[]>): AsyncIterable<string> {
  for await (const [, key] of presses) {
    const { name = "", ctrl, meta } = key as Key;
    if (ctrl && name === "c") process.exit(EXIT.interrupted);
    // Ctrl-D quits; it must not count as the key for "duplicate".
    if (ctrl) yield name === "d" ? "q" : "";
    else yield meta && name !== "escape" ? "" : name;
  }
}
