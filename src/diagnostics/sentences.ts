// Splits a paragraph into sentences, and keeps the line on which each starts.

/** A piece of a paragraph, and how many lines below the paragraph's first one it starts. */
export interface Sentence {
  below: number;
  text: string;
}

/** A line that opens like this starts afresh, though Markdown joins it to the one above. */
const FRESH_LINE = /^(?:\||\*\*[^*]{1,80}(?::\*\*|\*\*:)|[•–—✓✗]|\p{Extended_Pictographic})/u;
const TABLE_RULER = /^\|[\s|:-]*$/;
const ENDS_SENTENCE = /[.!?…][)"'»”*_]{0,3}$/;
const OPENS_SENTENCE = /^[("'«“*_]{0,3}[\p{Lu}`]/u;
const ABBREVIATION = /^[(*_]{0,3}(?:e\.g|i\.e|vs|cf|incl|т\.[ек]|напр|см|\d{1,2})\.$/i;

/** The sentences of a paragraph. A table gives one for each row under its head. */
export function sentencesOf(lines: readonly string[]): Sentence[] {
  const found: { below: number; words: string[] }[] = [];
  let inCode = false;
  lines.forEach((line, below) => {
    if (TABLE_RULER.test(line) && line.includes("-")) {
      if (found.at(-1)?.words[0]?.startsWith("|")) found.pop();
      return;
    }
    line.match(/\S+/g)?.forEach((word, index) => {
      const open = found.at(-1)?.words;
      const fresh = index === 0 && FRESH_LINE.test(line);
      if (!open || fresh || (!inCode && !line.startsWith("|") && breaks(open, word))) {
        found.push({ below, words: [word] });
        inCode = false;
      } else open.push(word);
      if (word.split("`").length % 2 === 0) inCode = !inCode;
    });
  });
  return found.map(({ below, words }) => ({ below, text: words.join(" ") }));
}

function breaks(sentence: readonly string[], next: string): boolean {
  const last = sentence.at(-1) ?? "";
  // A number opens an item ("2. Read it") or ends a sentence ("at most 2. Then").
  const abbreviated = ABBREVIATION.test(last) && (sentence.length === 1 || !/\d/.test(last));
  return ENDS_SENTENCE.test(last) && !abbreviated && OPENS_SENTENCE.test(next);
}
