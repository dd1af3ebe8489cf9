import { sourceOf } from "../../code/source.ts";
import { parseAhead } from "../../code/syntax.ts";
import { type History, readText } from "../../git/history.ts";
import type { LoggedCommit } from "../../git/log.ts";
import { mayHold, type Template } from "../../probes/find-sites.ts";
import { guarded } from "../../probes/regex-limit.ts";

/** No more than `parseSource` keeps, and no large file: a thread holds on to the memory it used. */
const AHEAD = { commits: 2, files: 2, characters: 30_000 };

/**
 * Parses the files of the next commits on another thread while one commit is searched. It only
 * saves time: whatever it leaves out or fails at is read again when it is needed.
 */
export class ReadAhead {
  private readonly started = new WeakMap<LoggedCommit, Promise<unknown>>();
  private readonly history: History;

  constructor(history: History) {
    this.history = history;
  }

  /** Resolves once the files of `commit` are parsed. */
  async reach(
    commit: LoggedCommit,
    next: readonly LoggedCommit[],
    templates: readonly Template[],
  ): Promise<void> {
    const ruled = templates.filter(({ variant, misses }) => variant.rule && !misses.sittingOut);
    for (const one of [commit, ...next.slice(0, AHEAD.commits)])
      if (!this.started.has(one)) this.started.set(one, this.parse(one, ruled));
    await this.started.get(commit);
  }

  private parse({ id, files }: LoggedCommit, templates: readonly Template[]): Promise<unknown> {
    const wanted = templates.flatMap((template) =>
      guarded(template.probe, () => files.filter((file) => mayHold(template, file))),
    );
    return Promise.allSettled(
      [...new Set(wanted)].slice(0, AHEAD.files).map(async ({ path }) => {
        const raw = await readText(this.history, `${id}:${path}`);
        if (raw !== null && raw.length <= AHEAD.characters)
          await parseAhead(path, sourceOf(path, raw).text);
      }),
    );
  }
}
