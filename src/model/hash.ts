// Ids and orders that are the same on every machine.

import { hash } from "node:crypto";

/** A short id for a JSON value. Stored ids depend on it, so it never changes. */
export function hashOf(value: unknown, length = 12): string {
  // Any replacer slows `stringify` down, and most ids are of flat lists, which have no keys to sort.
  const flat = Array.isArray(value) && !value.some(isObject);
  return hash("sha256", JSON.stringify(value, flat ? undefined : sortKeys)).slice(0, length);
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (!isObject(value) || Array.isArray(value)) return value;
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
