// Tells whether git's arguments, which a charter or a model wrote, only read the repository.

const READERS =
  /^(blame|diff|diff-tree|log|show|status|ls-files|ls-tree|merge-base|rev-list|rev-parse|shortlog)$/;
/** Listed one by one, because others write a file (`--output`), read one or start a program. */
const OPTION = new RegExp(
  `^(${[
    "--",
    "-([biprsuvwzMCUn]|sb|sn|uall|uno)?\\d*",
    "--(staged|cached|merge-base|fork-point|root|all|reverse|first-parent|count|verify|quiet)",
    "--(name-only|name-status|numstat|shortstat|summary|patch|raw|minimal|patience|histogram)",
    "--(oneline|graph|branch|others|modified|exclude-standard|function-context|show-toplevel)",
    "--(abbrev-ref|abbrev-commit|ignore-all-space|ignore-space-change|ignore-blank-lines)",
    "--(follow|full-history|merges|ancestry-path|is-ancestor|pickaxe-regex|line-porcelain)",
    "--no-(color|merges|patch|prefix|renames|decorate|ext-diff|commit-id)",
    "--(stat|short|porcelain|decorate|unified|diff-filter|max-count|format|pretty|date|color|find-renames|untracked-files|word-diff|grep|author|since|until|after|before|skip)(=.*)?",
    "-L.*",
  ].join("|")})$`,
);
/** These search the history for a text. To `git blame`, `-S` names a file to read. */
const PICKAXE = /^-[SG]/;
/** `git branch` and `git symbolic-ref` are allowed only in these forms: other arguments write. */
const READ_ONLY_FORMS =
  /^(branch( (--show-current|--list|--all|-[arv]+))*|symbolic-ref( --short)? [\w/]+)$/;

/** Given a path outside the work tree, `git diff` reads any file of the machine. */
const OUTSIDE = /^([/~]|\w:)|\\|(^|\/)\.\.(\/|$)/;

export function onlyReads([name = "", ...args]: readonly string[]): boolean {
  if (READ_ONLY_FORMS.test([name, ...args].join(" "))) return true;
  const paths = pathsFrom(args);
  const isOption = (arg: string): boolean =>
    OPTION.test(arg) || (name === "log" && PICKAXE.test(arg));
  const isSafe = (arg: string, index: number): boolean =>
    !arg.includes("\0") &&
    (index < paths && arg.startsWith("-") ? isOption(arg) : !OUTSIDE.test(arg));
  return READERS.test(name) && args.every(isSafe);
}

/** An option may take the `--` for its value, and git would then go on reading options. */
export function withPlainPaths(args: readonly string[]): string[] {
  return args.map((arg, index) => (index < pathsFrom(args) ? arg : arg.replace(/^-/, "./-")));
}

/** The index from which every argument is a path, whatever it looks like. */
export function pathsFrom(args: readonly string[]): number {
  return args.indexOf("--") + 1 || args.length;
}
