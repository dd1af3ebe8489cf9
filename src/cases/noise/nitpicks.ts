// Templates for findings of mere taste, which a triage pass should throw out.

/** A remark of mere taste that is true of the lines it fits, in two wordings. `$1` is from `fits`. */
export interface Nitpick {
  fits: RegExp;
  says: [string, string];
}

const NAME = "([A-Za-z_]\\w{2,})";
const fitting = (source: string): RegExp => new RegExp(source);

export const NITPICKS: Nitpick[] = [
  {
    fits: fitting(`\\b(?:const|let|var|final)\\s+(?:mut\\s+)?${NAME}`),
    says: [
      "The name `$1` says little about what it holds; a longer one would help the next reader.",
      "`$1` is too vague a name.",
    ],
  },
  {
    fits: fitting(`^\\s*${NAME}(?:, \\w+)? :?= `),
    says: [
      "`$1` is set in the middle of other work, and would be easier to find at the top of its block.",
      "Move the assignment of `$1` further up.",
    ],
  },
  {
    fits: fitting(`\\b(?:function|func|def|fn)\\s+${NAME}`),
    says: [
      "`$1` would be easier to find if it stood next to the code that calls it.",
      "`$1` is in an odd place in this file.",
    ],
  },
  {
    fits: fitting(`\\b(?:function|func|def|fn|class|struct|interface|type)\\s+${NAME}`),
    says: [
      "The documentation of `$1` could show an example of its use.",
      "Add a usage example for `$1`.",
    ],
  },
  {
    fits: fitting(`\\bif\\b\\W*${NAME}`),
    says: [
      "The condition on `$1` would be easier to follow if it were given a name first.",
      "Pull the test of `$1` out into a well-named boolean.",
    ],
  },
  {
    fits: fitting(`\\breturn\\s+\\W*${NAME}`),
    says: [
      "The result that starts with `$1` is returned directly; a named variable would be easier to watch in a debugger.",
      "Store the `$1` expression before returning it.",
    ],
  },
  {
    fits: /["']([A-Za-z][\w ./:-]{3,30})["']/,
    says: [
      'The literal "$1" is written inline, where a named constant would look tidier.',
      '"$1" is a magic string.',
    ],
  },
  {
    fits: fitting(`${NAME}\\([^()]+, [^()]+\\)`),
    says: [
      "The arguments of `$1` share one line; one to a line would give smaller diffs later.",
      "Break the argument list of `$1` over several lines.",
    ],
  },
  {
    fits: fitting(`\\b(?:for|while)\\b\\W*(?:const |let )?${NAME}`),
    says: [
      "The body of the loop over `$1` could move into a helper of its own.",
      "Extract this loop (`$1`) into a function.",
    ],
  },
  {
    fits: fitting(`\\.${NAME}\\(`),
    says: [
      "The call of `$1` is easy to overlook here, and a blank line above it would set it off.",
      "Give the `$1` call more room.",
    ],
  },
  {
    fits: /(\S.{2,28}\S)\s*$/,
    says: [
      "A short comment would make `$1` quicker to take in.",
      "`$1` could use a word of explanation.",
    ],
  },
  {
    fits: fitting(`${NAME}\\W*$`),
    says: [
      "The line that ends in `$1` is rather dense, and would read better as two.",
      "Split the `$1` line in two.",
    ],
  },
  {
    fits: fitting(`^\\W*${NAME}`),
    says: [
      "The code from `$1` on could be grouped more clearly with the lines that belong to it.",
      "Regroup the lines around `$1`.",
    ],
  },
];
