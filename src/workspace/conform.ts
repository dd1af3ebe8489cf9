// Brings loosely typed YAML values into the form that a schema expects.

/** The part of JSON Schema that tells how a value should look. */
export interface Shape {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  anyOf?: Shape[];
}

/** `baseUrl`, `baseURL` and `base_url` are one key. */
export function looseKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

const TRUTH: Record<string, boolean> = { true: true, yes: true, false: false, no: false };

/**
 * Mends what has only one possible meaning: the letter case of keys and choices, one value for a
 * list, a number for text, a key left empty. Everything else is left for the schema to refuse.
 */
export function conform(value: unknown, shape: Shape): unknown {
  if (shape.anyOf) {
    const branch = shape.anyOf.find(({ type }) => (type === "object") === isMapping(value));
    return branch ? conform(value, branch) : value;
  }
  if (shape.type === "array") {
    // Taken for one item, `hide: docs, notes` would hide neither.
    const isWords = typeof value === "string" && /^[^\s,]\S*(,\s+\S+)+$/.test(value);
    const items = isWords ? value.split(/,\s+(?![^{]*\})/) : [value ?? []].flat();
    return items.map((item) => conform(item, shape.items ?? {}));
  }
  if (shape.type === "object") return isMapping(value) ? conformKeys(value, shape) : value;
  if (typeof value !== "string") {
    const scalar = typeof value === "number" || typeof value === "boolean";
    return shape.type === "string" && scalar ? `${value}` : value;
  }
  if (shape.type === "boolean") return TRUTH[value.toLowerCase()] ?? value;
  if (shape.type === "number" || shape.type === "integer") {
    return value.trim() && Number.isFinite(Number(value)) ? Number(value) : value;
  }
  const choices = shape.enum ?? [shape.const];
  return choices.find((c) => typeof c === "string" && looseKey(c) === looseKey(value)) ?? value;
}

function conformKeys(value: Record<string, unknown>, shape: Shape): Record<string, unknown> {
  const known = Object.keys(shape.properties ?? {});
  const result = new Map<string, unknown>();
  for (const [written, child] of Object.entries(value)) {
    const match = known.find((name) => looseKey(name) === looseKey(written));
    // Two spellings of one key stay two keys, so that neither wins in silence.
    const taken = match !== written && match !== undefined && (match in value || result.has(match));
    const key = match === undefined || taken ? written : match;
    // An empty key is an absent one, but an empty replacement is a removal.
    const given = key === "replace" ? (child ?? "") : child;
    if (given === null && known.includes(key)) continue;
    result.set(key, conform(given, childShape(shape, key) ?? {}));
  }
  return Object.fromEntries(result);
}

/** The shape of the mapping at `path`. */
export function shapeAt(shape: Shape | undefined, path: readonly PropertyKey[]): Shape | undefined {
  const [key, ...rest] = path;
  const here = shape?.anyOf?.find(({ type }) => type === "object") ?? shape;
  return key === undefined || !here ? here : shapeAt(childShape(here, key), rest);
}

function childShape(shape: Shape, key: PropertyKey): Shape | undefined {
  if (typeof key === "number") return shape.items;
  const other = shape.additionalProperties;
  return shape.properties?.[String(key)] ?? (typeof other === "object" ? other : undefined);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
