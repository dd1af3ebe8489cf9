import { join } from "node:path";
import { renderHtml } from "../../src/report/html/page.ts";
import { report } from "../../src/workflows/report.ts";
import { makeRepo } from "../support/repo.ts";
import { SITE, saveRecords, scriptedCase, scriptedPass } from "../support/scripted-records.ts";

/** A repository with these records, and the report of them. */
export async function reported(records) {
  const repo = makeRepo();
  repo.commit("Start", { "README.md": "A shop\n" });
  saveRecords(join(repo.root, ".bebug"), records);
  return { ...repo, report: await report({ repo: repo.root }) };
}

export const pageOf = (report, place) => [...renderHtml(report, place)].join("");

const HIT = { line: SITE, text: "This request has no timeout.", label: "hit" };
const WRONG = { line: 1, text: "The name is too short.", label: "false" };

/** A pass for each verdict, with the kept one first in the alphabet. */
export function everyVerdict() {
  const pass = (name, charters, review, judged = true) =>
    scriptedPass({ pass: name, cases: [scriptedCase({ name })], charters, review, judged });
  return [
    ...pass("careful", ["Look.\n", "Look at deadlines.\n"], (_, slot, revision) =>
      slot > 0 && revision > 0 ? [HIT] : [],
    ),
    ...pass("chatty", ["Look."], (_, slot) => (slot > 0 ? [HIT, WRONG] : []), false),
    ...pass("fussy", ["Look."], (_, slot) => (slot > 0 ? [HIT, WRONG] : [])),
    ...pass("silent", ["One.", "Two.", "Three."], () => []),
  ];
}

export const HOSTILE = [
  `"'><script>document.title='ran'</script><img src=http://127.0.0.1:9/a onerror=alert(1)>`,
  "</pre></style>]]><!-- &amp; [link](http://127.0.0.1:9/b) ![image](//127.0.0.1:9/c) www.example.com",
  "@someone #12 GH-7 a|b \\| `odd ``` **bold** :tada: $x$",
  "\x1b[2J\x1b]8;;http://127.0.0.1:9/d\x07 \x00\x9b \u202e \uffff \r# heading\n\n- item",
].join(" ");

/** A failing and an undecided pass with `text` wherever other people's text can stand. */
export function sayingEverywhere(text) {
  const line = text.replace(/[\r\n]/g, " ");
  const own = { class: text, subject: text, defect: text, code: line, path: `src/${line}.ts` };
  const findings = [1, SITE].map((at) => ({ line: at, text, why: text, label: "false" }));
  return [true, false].flatMap((judged) =>
    scriptedPass({
      pass: `${text}${judged}`,
      model: text,
      cases: [scriptedCase(own)],
      charters: [text, `${text} again`],
      review: (_, slot) => (slot > 0 && !judged ? [HIT, ...findings] : findings),
      judged,
    }),
  );
}
