// Takes the environment's secrets out of the free text of a record.

import { type Revision, revisionOf } from "../../model/pass.ts";

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|AUTH)(_|$)/i;
const TOKEN_LIKE = /^(?=.*\d)(?=.*[a-z])[\w+=-]{16,}$/i;
/** Shorter values are ordinary words as often as not. */
const SHORTEST = 8;

/**
 * Where a record holds what a person, a model or a program wrote. All else is how records find each
 * other, and stays exact. A revision is found by its id, which was worked out from the exact text.
 */
const FREE_TEXT = [
  ...["sent", "output", "interim", "toolCalls", "reason", "reopenedBecause"],
  ...[
    "outcome.detail",
    "outcome.steps",
    "outcome.value.defect",
    "outcome.value.input",
    "outcome.value.why",
  ],
  ...["outcome.findings.text", "outcome.findings.why"],
  ...["revision.charter", "revision.companions", "revision.agents", "revision.command"],
];
/** The rest of an answer quotes paths, code and names, in which only a token is no coincidence. */
const QUOTED = ["outcome", "answeredBy"];

interface Secret {
  name: string;
  text: string;
}

/**
 * A copy with `[NAME]` for each secret: reviewers and servers do echo them. `passed` names the
 * variables that the reviewer was given, which count if they look like a token. A value that is
 * part of `known`, which is on record anyway, stays: the rule and the judge need those very words.
 */
export function redacted<T>(record: T, passed: readonly string[], known: () => unknown): T {
  const json = JSON.stringify(record);
  const quoted = ({ text }: Secret): string => JSON.stringify(text).slice(1, -1);
  const secrets = secretsOf(passed)
    .filter((secret) => json.includes(quoted(secret)))
    .filter((secret) => !JSON.stringify(known()).includes(quoted(secret)));
  if (secrets.length === 0) return record;
  const without = (some: readonly Secret[], places: readonly string[], from: T): T => {
    const edit = (text: string): string =>
      some.reduce((rest, secret) => rest.replaceAll(secret.text, () => `[${secret.name}]`), text);
    return places.reduce((value, place) => edited(value, place.split("."), edit), from);
  };
  const tokens = secrets.filter(({ text }) => TOKEN_LIKE.test(text));
  return without(tokens, QUOTED, without(secrets, FREE_TEXT, record));
}

/** A stored revision as it was written, if this environment has what was taken out of it. */
export function unredacted(stored: Revision): Revision {
  const secrets = secretsOf([]);
  const { id, ...content } = edited(stored, [], (text) =>
    secrets.reduce((rest, secret) => rest.replaceAll(`[${secret.name}]`, () => secret.text), text),
  );
  const revision = revisionOf(content);
  return revision.id === id ? revision : stored;
}

/** The longest first, since one may hold another. */
function secretsOf(passed: readonly string[]): Secret[] {
  return Object.entries(process.env)
    .map(([name, text = ""]) => ({ name, text }))
    .filter(
      ({ name, text }) =>
        text.length >= SHORTEST &&
        (SECRET_NAME.test(name) || (passed.includes(name) && TOKEN_LIKE.test(text))),
    )
    .sort((a, b) => b.text.length - a.text.length);
}

/** A copy with every string at or below `path` edited. A path leads through each item of a list. */
function edited<T>(value: T, path: readonly string[], edit: (text: string) => string): T {
  if (typeof value === "string") return path.length === 0 ? (edit(value) as T) : value;
  if (Array.isArray(value)) return value.map((item) => edited(item, path, edit)) as T;
  if (typeof value !== "object" || value === null) return value;
  const [step, ...rest] = path;
  const fields = Object.entries(value).map(([key, field]) => [
    key,
    step === undefined || step === key ? edited(field, rest, edit) : field,
  ]);
  return Object.fromEntries(fields) as T;
}
