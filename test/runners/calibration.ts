import { bebug } from "../support/cli.ts";
import { makeRepo } from "../support/repo.ts";

const RATES = `import requests


def rates(url):
    return requests.get(url, timeout=5).json()
`;

/** A repository whose last commit has one site for dropped-timeout, at rates.py:5. */
export function ratesRepo(before = {}) {
  const repo = makeRepo();
  repo.commit("Start", { "README.md": "# Shop\n", ...before });
  repo.commit("Fetch exchange rates", { "rates.py": RATES });
  return repo;
}

export const passWith = (keys) =>
  `---\n${JSON.stringify({ catches: ["dropped-timeout"], ...keys })}\n---\nCan any call hang?\n`;

/** Calibrates the pass `subject` by the real command line. */
export async function calibrate(repo, { pass, config = {}, env, args = [] }) {
  repo.write({ ".bebug/passes/subject.md": pass, ".bebug/bebug.yaml": JSON.stringify(config) });
  const result = await bebug(repo.root, ["calibrate", "subject", "--json", ...args], env);
  const [report] = result.json?.passes ?? [];
  return { ...result, report, kase: report?.cases[0] };
}

export const FINDING = "The request in rates.py:5 has no timeout, so it can hang.";

/** A scripted reviewer and judge. It tests the plumbing and says nothing about any charter. */
export function scripted(prompt) {
  if (!prompt.includes("The known defect"))
    return prompt.includes("timeout=5") ? "No issues found." : FINDING;
  const hit = { number: 1, quote: FINDING, file: "rates.py", line: 5, why: "So.", label: "hit" };
  return JSON.stringify({ findings: prompt.includes(FINDING) ? [hit] : [] });
}
