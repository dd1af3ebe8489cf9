import { bebug } from "./cli.ts";
import { FAULTS, modelServer } from "./model-server.ts";
import { makeRepo } from "./repo.ts";
import { client, PROBE, recordsIn } from "./team.ts";

// A team of scripted model passes. It is a fixture, and says nothing about any real pass.

/**
 * Each class, a letter, has `sites` cases: a1, a2 and so on. A pass is `[class, charter]`, where the
 * charter is a pattern for the cases that it finds, and then maybe "guesses", "noisy" or "crashes".
 * `plain` is such a charter for the plain prompt.
 */
export async function auditTeam(passes, { plain = "nothing", sites = 3, config = "" } = {}) {
  const repo = makeRepo();
  repo.commit("Start", { "README.md": "A shop\n" });
  const classes = new Set(Object.values(passes).map(([name]) => name));
  for (const name of classes) {
    for (let site = 1; site <= sites; site++)
      repo.commit(`Load ${name}${site}`, { [`lib/${name}${site}.rb`]: client(`${name}${site}`) });
    const probe = PROBE.replace("no-deadline", name).replace("**/*.rb", `lib/${name}*.rb`);
    repo.write({ [`.bebug/probes/${name}.yaml`]: probe });
  }
  const asked = [];
  const server = await modelServer(({ system, task }) => {
    const [, pass = "general", charter = plain] =
      /PASS (\S+) FINDS (.*)/.exec(`${system}\n${task}`) ?? [];
    const [, file, site] = /^\+\+\+ b\/(lib\/(\w+)\.rb)/m.exec(task);
    const [pattern, manner] = charter.split(" ");
    asked.push(`${pass} ${site}`);
    if (manner === "crashes") return FAULTS.refusal;
    const broken = !task.includes("timeout: 7") || manner === "guesses";
    const hit = broken && new RegExp(pattern).test(site) ? [`${file}:9: It has no timeout.`] : [];
    const noise = manner === "noisy" ? [`${file}:1: Rename this class.`] : [];
    return [...hit, ...noise].join("\n") || "No issues found.";
  });
  const team = {
    ...repo,
    asked,
    at: { repo: repo.root },
    pass(id, [name, charter], keys = "") {
      repo.write({
        [`.bebug/passes/${id}.md`]: `---\ncatches: [${name}]\n${keys}\n---\nPASS ${id} FINDS ${charter}\n`,
      });
    },
    bebug: (...args) => bebug(repo.root, args),
    records: () => recordsIn(`${repo.root}/.bebug`),
  };
  for (const [id, pass] of Object.entries(passes)) team.pass(id, pass);
  repo.write({
    ".git/info/exclude": ".bebug\n",
    ".bebug/bebug.yaml": `runner: openai\nmodel: scripted\nbaseUrl: ${server.url}/v1\njudge: none\nprofiles:\n  default: [${Object.keys(passes)}]\n${config}`,
  });
  return team;
}
