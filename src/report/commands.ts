// Writes the bebug command lines that advice suggests.

/** The flags that the user gave, which a suggested command needs too. */
export interface Place {
  repo?: string | undefined;
  dir?: string | undefined;
}

/** A command line that can be pasted into a shell. */
export function commandLine({ repo, dir }: Place, ...args: string[]): string {
  const flags = [
    ...(repo === undefined ? [] : ["--repo", repo]),
    ...(dir === undefined ? [] : ["--dir", dir]),
  ];
  return shellLine(["bebug", ...args, ...flags]);
}

export function shellLine(words: readonly string[]): string {
  const quoted = (word: string): string =>
    /^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map(quoted).join(" ");
}
