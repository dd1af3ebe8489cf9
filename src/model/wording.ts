// Counts, shortened lines and suggestions for messages.

/** "1,200". `toLocaleString` would load the locale data, which takes longer than `status` itself. */
export function figure(n: number): string {
  return `${n}`.replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 case", "3 cases". */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${figure(n)} ${n === 1 ? one : many}`;
}

/** "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** One line of at most `width` characters. */
export function oneLine(text: string, width = Number.POSITIVE_INFINITY): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, " ").trim();
  return line.length <= width ? line : `${[...line].slice(0, width - 1).join("")}…`;
}

/** Advice for a name that is not among the known ones. */
export function suggest(name: string, known: readonly string[], plural: string): string {
  const [best] = known
    .map((candidate) => ({
      candidate,
      cost: distance(name.toLowerCase(), candidate.toLowerCase()),
    }))
    .sort((a, b) => a.cost - b.cost);
  if (best && best.cost <= Math.max(2, name.length / 4)) return `Did you mean "${best.candidate}"?`;
  return known.length > 0 ? `The ${plural} are: ${known.join(", ")}.` : `There are no ${plural}.`;
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(swap, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}
