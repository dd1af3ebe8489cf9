// Asks the author a question whose answer is kept, so that it is never paid for twice.

import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { jsonValuesIn } from "../findings/json/json-in-prose.ts";
import type { Cause, Invalid, Prompt } from "../model/call.ts";
import { hashOf } from "../model/hash.ts";
import { RUNNER_KINDS, type RunnerSettings } from "../model/instrument.ts";
import { type AnswerRecord, isSameJudge, judgeNamed, sealed } from "../model/records.ts";
import { byTime } from "../scoring/ledger.ts";
import { ask } from "./question.ts";
import { TRIES } from "./queue.ts";
import type { Scene } from "./scene.ts";
import type { Session } from "./session.ts";

/** Awaited before a call is made. Where there is none, only answers on record are used. */
export type Spend = (() => Promise<void>) | undefined;

export interface Query<T> {
  topic: string;
  /** The pass that it is about, if there is one. */
  pass?: string;
  /** For the progress line. */
  title: string;
  author: RunnerSettings;
  scene: Scene;
  prompt: Prompt;
  /** What makes it the same question; the prompt by default. */
  key?: unknown;
  /** Ask again even if every try of an earlier invocation was unusable. */
  insist?: boolean;
  Answer: z.ZodType<T>;
  /** What is wrong with an answer of the right shape, if anything. */
  objection?(answer: T): string | undefined;
}

export type Answered<T> =
  | { state: "answered"; value: T }
  /** A packet waits, the calls have run out, or the server is down. */
  | { state: "pending" }
  | { state: "unusable"; why: string };

/** Where the model did answer. Asking on would not mend these, as it may mend an outage. */
const ITS_OWN_FAULT: Cause[] = ["unreadable", "refusal", "empty", "cut-off", "too-long"];

export async function answerTo<T>(
  session: Session,
  query: Query<T>,
  spend: Spend,
): Promise<Answered<T>> {
  const { store, calls } = session;
  const { topic, title, author, scene, prompt } = query;
  const question = hashOf([topic, query.key ?? prompt]);
  const earlier = (): AnswerRecord[] =>
    store.records.answer.filter((one) => one.question === question).sort(byTime);
  const faults = (): Invalid[] =>
    earlier()
      .filter((one) => isSameJudge(one.author, author))
      .flatMap(({ outcome }) =>
        !outcome.valid && ITS_OWN_FAULT.includes(outcome.cause) ? [outcome] : [],
      );
  const forgiven = query.insist ? faults().length - (faults().length % TRIES) : 0;
  const onRecord = (): Answered<T> => {
    const values = earlier().map(({ outcome }) =>
      outcome.valid ? query.Answer.safeParse(outcome.value).data : undefined,
    );
    const value = values.find((one) => one !== undefined);
    if (value !== undefined) return { state: "answered", value };
    const last = faults()[forgiven + TRIES - 1];
    return last ? { state: "unusable", why: last.detail } : { state: "pending" };
  };
  if (onRecord().state !== "pending") return onRecord();
  if (!spend) {
    const characters = prompt.system.length + prompt.task.length;
    const pass = query.pass ?? null;
    session.unasked.set(question, { pass, role: "author", settings: author, topic, characters });
    return onRecord();
  }

  await spend();
  calls.announce(author, 1);
  const { $schema: _, ...schema } = z.toJSONSchema(query.Answer);
  await calls.work([
    async () => {
      await ask(session, {
        ...{ title, scene, prompt, schema, settings: author },
        identity: ["answer", question],
        failures: earlier().length,
        tried: faults().length - forgiven,
        read: (output) => read(output, query),
        record: (answer) =>
          sealed({ kind: "answer", topic, question, author: judgeNamed(author), ...answer }),
      });
    },
  ]);
  await scene.release();
  return onRecord();
}

/** The last object that fits counts: a model may first repeat JSON from what it was given. */
function read<T>(
  output: string,
  { Answer, objection }: Query<T>,
): { valid: true; value: T } | Invalid {
  const tries = jsonValuesIn(output).map((value) => Answer.safeParse(value));
  const { data: value, error } = tries.findLast(({ success }) => success) ?? tries.at(-1) ?? {};
  const [issue] = error?.issues ?? [];
  const misshapen = issue
    ? `${toDotPath(issue.path) || "its JSON"}: ${issue.message}`
    : "it holds no JSON";
  const fault = value === undefined ? misshapen : objection?.(value);
  return fault === undefined
    ? { valid: true, value: value as T }
    : { valid: false, cause: "unreadable", detail: `the answer cannot be used: ${fault}` };
}

/** Other people's text between tags that it cannot close, since they hold its own hash. */
export function fenced(name: string, text: string): string {
  const tag = `${name}-${hashOf(text, 8)}`;
  return `<${tag}>\n${text.trimEnd()}\n</${tag}>`;
}

/** The start of a text that is too long for a prompt, with a word on what is missing. */
export function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const kept = text.slice(0, text.lastIndexOf("\n", most) + 1 || most);
  return `${kept}[${text.length - kept.length} more characters are left out]\n`;
}

/** For a question that the prompt alone answers: a model gets no tools. */
export function withoutTools(author: RunnerSettings): RunnerSettings {
  return RUNNER_KINDS[author.runner].callsModel ? { ...author, diffOnly: true } : author;
}
