// Reads fields of JSON whose shape is not known.

// Tools bend their own schemas, so a field of the wrong type counts as absent, not as an error.

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  let inner = value;
  for (const key of keys) {
    inner = isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined;
  }
  return inner;
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const text = valueAt(value, ...keys);
  return typeof text === "string" && text !== "" ? text : undefined;
}

export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const list = valueAt(value, ...keys);
  return Array.isArray(list) ? list : [];
}
