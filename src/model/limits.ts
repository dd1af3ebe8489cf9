// The sizes and times past which input is refused.

const MB = 1024 * 1024;

/** Sizes well above real use, past which bebug refuses at once. */
export const LIMITS = {
  /** A charter, a companion file, `bebug.yaml`, a probe or a journal entry. */
  fileBytes: 1 * MB,
  /** The diff that a reviewer is given. */
  diffBytes: 16 * MB,
  /** What one review may print. */
  reviewBytes: 8 * MB,
  /** A source file larger than this is no site. */
  sourceBytes: 1 * MB,
  yamlDepth: 64,
  yamlAliases: 1000,
  /** How long a probe's regular expression may take over one batch of text. */
  patternMs: 3000,
} as const;

/** Changed lines that a person would still review in one go. */
export const REVIEWABLE_LINES = 400;

export function megabytes(bytes: number): string {
  return `${Math.round((bytes / MB) * 10) / 10} MB`;
}
