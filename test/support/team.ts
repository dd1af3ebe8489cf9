import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bebug } from "./cli.ts";
import { makeRepo, tempFolder } from "./repo.ts";

const REVIEWER = fileURLToPath(new URL("reviewer.sh", import.meta.url));

export const PROBE = `class: no-deadline
defect: The request has no deadline.
mentions: [timeout]
variants:
  - files: "**/*.rb"
    find: '(?<call>http\\.get\\(\\w+), timeout: \\d+'
    replace: "{{call}}"
`;

/** A Ruby file whose line 9 is a request with a deadline. */
export function client(name) {
  const fields = [1, 2, 3, 4, 5].map((number) => `  attr_reader :field${number}\n`).join("");
  return `class Client\n${fields}\n  def ${name}(url)\n    http.get(url, timeout: 7)\n  end\nend\n`;
}

const histories = new Map();

/** Made once in a test file; each team gets a copy. */
function historyOf(sites, init) {
  const key = [sites, ...init].join(" ");
  if (!histories.has(key)) {
    const repo = makeRepo(...init);
    repo.commit("Start", { "README.md": "A shop\n" });
    const commits = Array.from({ length: sites }, (_, index) =>
      repo.commit(`Load part ${index}`, { [`lib/part${index}.rb`]: client(`part${index}`) }),
    );
    histories.set(key, { repo, commits });
  }
  return histories.get(key);
}

/**
 * A repository with one site in each of `sites` commits, a probe for them, and a pass `net` whose
 * reviewer is reviewer.sh.
 */
export function makeTeam({ sites = 4, charter = "hits=3", keys = "", init = [] } = {}) {
  const history = historyOf(sites, init);
  const repo = history.repo.copy();
  const state = tempFolder();
  const command = JSON.stringify(["sh", REVIEWER, state, "{files}"]);
  const team = {
    ...repo,
    commits: [...history.commits],
    /** The options that point the library at this repository. */
    at: { repo: repo.root },
    /** Writes a pass. `own` keys that name a runner replace the scripted reviewer. */
    pass(text, own = keys, id = "net") {
      const runner = /^(runner|command):/m.test(own) ? own : `command: ${command}\n${own}`;
      repo.write({
        [`.bebug/passes/${id}.md`]: `---\ncatches: [no-deadline]\n${runner}\n---\n${text}\n`,
      });
    },
    config: (text) => repo.write({ ".bebug/bebug.yaml": text }),
    bebug: (...args) => bebug(repo.root, args),
    /** How often the scripted reviewer has been started. */
    reviews: () => readdirSync(state).length,
    records: () => recordsIn(join(repo.root, ".bebug")),
  };
  repo.write({ ".git/info/exclude": ".bebug\n", ".bebug/probes/ruby-get.yaml": PROBE });
  team.pass(charter);
  return team;
}

/** Every record of a workspace, with its path. */
export function recordsIn(dir) {
  const folder = join(dir, "reports");
  return (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .filter((path) => path.endsWith(".json"))
    .sort()
    .map((path) => ({ path, ...JSON.parse(readFileSync(join(folder, path), "utf8")) }));
}
