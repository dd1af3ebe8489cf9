// Matches and counts whole words in any alphabet.

const LETTER = String.raw`[\p{L}\p{N}_]`;

/**
 * A case-blind pattern for whole words in any alphabet, which `\b` and `\w` do not know. Each list
 * holds alternatives between `|`; `~` stands for the rest of a word.
 */
export function words(...lists: string[]): RegExp {
  const any = lists.join("|").replaceAll("~", String.raw`\p{L}{0,12}`);
  return new RegExp(`(?<!${LETTER})(?:${any})(?!${LETTER})`, "giu");
}

/** Unlike `test`, this keeps no state in a global pattern. */
export function has(text: string, pattern: RegExp): boolean {
  return text.search(pattern) >= 0;
}

export function wordCount(text: string): number {
  return text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}
