import { createHash } from "node:crypto";

/** A short id for a JSON value. Stored ids depend on it, so it never changes. */
export function hashOf(value: unknown, length = 12): string {
  return createHash("sha256")
    .update(JSON.stringify(value, sortKeys))
    .digest("hex")
    .slice(0, length);
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compare(a, b)));
}

/** Code-unit order: the same on every machine, unlike `localeCompare`. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The items in an order that depends only on the seed and on each item's key. */
export function shuffled<T>(items: readonly T[], seed: string, keyOf: (item: T) => unknown): T[] {
  return items
    .map((item) => ({ item, rank: hashOf([seed, keyOf(item)]) }))
    .sort((a, b) => compare(a.rank, b.rank))
    .map(({ item }) => item);
}
