// Takes the environment's secrets out of what is written.

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|AUTH)(_|$)/i;
const TOKEN_LIKE = /^(?=.*\d)(?=.*[a-z])[\w+=-]{16,}$/i;
/** Shorter values are ordinary words as often as not. */
const SHORTEST = 8;

/**
 * A copy in which no secret of the environment appears: reviewers and servers do echo them.
 * `passed` names the variables that the reviewer was given, which count if they look like a token.
 */
export function redacted<T>(value: T, passed: readonly string[] = []): T {
  let json = JSON.stringify(value);
  const secrets = Object.entries(process.env)
    .filter(
      ([name, text = ""]) =>
        SECRET_NAME.test(name) || (passed.includes(name) && TOKEN_LIKE.test(text)),
    )
    .flatMap(([name, text = ""]) => (text.length >= SHORTEST ? [{ name, text }] : []))
    .filter(({ text }) => json.includes(JSON.stringify(text).slice(1, -1)))
    .sort((a, b) => b.text.length - a.text.length);
  if (secrets.length === 0) return value;
  json = JSON.stringify(value, (key, field: unknown) =>
    typeof field === "string" && !STRUCTURAL.has(key)
      ? secrets.reduce(
          (text, secret) => text.replaceAll(secret.text, () => `[${secret.name}]`),
          field,
        )
      : field,
  );
  return JSON.parse(json) as T;
}

/** Fields by which records find each other. */
const STRUCTURAL = new Set([
  "id",
  "kind",
  "pass",
  "runner",
  "model",
  "layout",
  "purpose",
  "cause",
  "label",
  "file",
]);
