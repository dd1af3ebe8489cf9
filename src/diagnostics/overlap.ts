// Measures how alike two texts are by the words that they share.

import { words } from "./words.ts";

const FILLER = words(
  "the|and|for|that|this|with|are|was|has|have|not|can|will|its|from|any|all|each|every|when|which|you|your|should|must|does|here|there|but|than|into",
  "это|что|для|как|при|или|если|все|его|нет",
);
/** Enough of a word to tell it from others, whatever its ending. */
const STEM = 5;

function stemsOf(text: string): Set<string> {
  const found = text
    .toLowerCase()
    .replace(FILLER, " ")
    .match(/[\p{L}\p{N}]{3,}/gu);
  return new Set(found?.map((word) => word.replace(/(?<=...)(?:ing|e?s|ed?)$/, "").slice(0, STEM)));
}

/** How many words two texts share, not counting fillers such as "the". */
export function sharedWords(a: string, b: string): number {
  const theirs = stemsOf(b);
  return [...stemsOf(a)].filter((stem) => theirs.has(stem)).length;
}

/** The shared words as a share of all their words: from 0 to 1. */
export function overlap(a: string, b: string): number {
  const shared = sharedWords(a, b);
  return a === b ? 1 : shared / Math.max(1, stemsOf(a).size + stemsOf(b).size - shared);
}

/** The first of the items that score highest, if any scores above 0. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  const scores = items.map(scoreOf);
  const highest = scores.reduce((most, score) => Math.max(most, score), 0);
  return highest > 0 ? items[scores.indexOf(highest)] : undefined;
}
