// The error that a user can put right, and how to read any other.

/** Something that the user can put right. The command line prints it without a stack and exits 2. */
export class InputError extends Error {
  override name = "InputError";
  /** What to do about it. */
  readonly advice: string;

  constructor(problem: string, advice: string) {
    super(problem);
    this.advice = advice;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-like code of a system error. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}
