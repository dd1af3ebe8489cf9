import assert from "node:assert/strict";
import { test } from "node:test";
import { valuesOf } from "../../src/workspace/logs/fields.ts";
import { FIXED_IN } from "../../src/workspace/logs/item.ts";
import { readLog } from "../../src/workspace/logs/read.ts";

const LOGS = {
  "an English table": `# Escapes\n
| Pass | What it checks |\n|---|---|\n| net | web team |\n
| # | Date | What escaped | Why it was missed | Fix commit |
|--:|:--|---|---|---|
| 1 | 2024-03-05 | **Prices hang** | Nobody asked | \`abc1234\` |

| 2 | 2024-04-01 | Totals drift | | — |
| | | | | |`,
  "a Russian table": `Дата | Тип дефекта | Что пропустили | Исправление
--- | --- | --- | ---
05.03.2024 | таймаут | Prices hang | [abc1234](https://example.com/commit/abc1234)
01.04.2024 | | Totals drift |`,
  "short rows": `| Id | Date | Defect | Gate | Fix |\n|-|-|-|-|-|
| 1 | 2024-03-05 | Prices hang | abc1234 |\n| **April** |\n| 2024-04-01 | Totals drift |`,
  "a row with a pipe in its code": `| Date | Gate | Defect | Fix |\n|-|-|-|-|
| 2024-03-05 | \`a || b\` | Prices hang | abc1234 |\n| 2024-04-01 | | Totals drift | |`,
  "a table with a sample, beside one of another form": `| Date | Defect | Gate | Fix |\n|-|-|-|-|
| YYYY-MM-DD | what broke | | |\n| _when_ | _say it_ | _which_ | |
| 2024-03-05 | Prices hang | | abc1234 |\n| 2024-04-01 | Totals drift | | |\n## Tried
| Date | What we tried | Outcome |\n|-|-|-|\n| 2024-03-06 | A longer wait | No use |`,
  "dated headings": `# Log\n## Template\n- Date: when\n- Fix: hash\n## 2024
### 2024-03-05 — Prices hang\n- **Fix:** abc1234\n\n\`\`\`\n### 2020-01-01 Example\n\`\`\`
### Totals drift (2024-04-01)\nBy a cent.`,
  "Russian headings with fields": `# Журнал\n## Prices hang\n**Дата**: 05.03.2024\n**Фикс**: abc1234
## Totals drift\n* Дата: 2024-04-01\n* Кто должен был поймать: net`,
  "subheadings for fields": `# Log\n## 2024-03-05: Prices hang\n### What happened\nA wait.\n### Fix\nabc1234
## 2024-04-01: Totals drift\n### What happened\nA cent.`,
  "dates below the headings of two groups": `# Log\n## Bugs\n### Prices hang\n_March 5, 2024_\n
It waits. Fixed\nin abc1234.\n## Sums\n### Totals drift\n> 1 Apr 2024 · minor\n\nBy a cent.`,
  "dated items": `# Log\n## Fixed\n- **2024-03-05**: Prices hang, fixed in \`abc1234\`.
## Bugs\n- [ ] 2024-04-01 — Totals\n  drift. By a cent.\n- see the wiki`,
  "items with fields": `- Prices hang (2024-03-05)\n  - Fix:\n    - a deadline\n    - abc1234
- Totals drift\n  - Date: 2024-04-01\n  - Symptom: a cent`,
  "items below days": `# Log\n## 2024-03-05\n- Prices hang (fixed: abc1234)\n## 2024-04-01\n- Totals drift`,
  "entries below days": `# Log\n## 2024-03-05, audit\n### Prices hang\n**Fix** (in abc1234): a deadline
## 2024-04-01, audit\n### Totals drift\n**Fix:** none yet`,
  "paragraphs for headings": `# Log\n**2024-03-05 Prices hang**\nFix: abc1234\n\n**2024-04-01 Totals drift**\n\nBy a cent.`,
  "fields on one line, above a rule": `## Prices hang\n**Date:** 2024-03-05 · **Fix:** abc1234\n---
## Totals drift\n**Date:** 2024-04-01 · **Fix:** none\n---`,
  "tables of fields": `## Prices hang\n| Key | Value |\n|-|-|\n| Date | 2024-03-05 |\n| Fix | abc1234 |
## Totals drift\n| Key | Value |\n|-|-|\n| Date | 2024-04-01 |\n## Totals\n| State | Count |\n|-|-|\n| Fixed | 1 |`,
  "entries with timelines": `# Log\n## 2024-03-05 Prices hang\n### Timeline\n- 2024-03-05 10:00 paged
- 2024-03-06 09:00 calm\n### Fix\nabc1234\n## 2024-04-01 Totals drift\n### Timeline\n- 2024-04-01 08:00 seen`,
  "entries appended to the format": `# Log\n## Format\n### YYYY-MM-DD Title\n- Fix: hash
### 2024-03-05 Prices hang\n- Fix: abc1234\n### 2024-04-01 Totals drift\n- Fix: none`,
  "entries beside dead ends": `# Log\n## Bugs\n### 2024-03-05 Prices hang\nFix: abc1234\n### 2024-04-01 Totals drift
### 2024-04-02 Floats\nTried: doubles\nOutcome: no use\n## Dead ends\n### 2024-03-06 A longer wait\nProblem: it hung`,
  "an index above its entries": `# Log\n| Bug | Fix |\n|-|-|\n| Prices hang | abc1234 |\n| Totals drift | |
## 2024-03-05 Prices hang\nIt waits.\n## 2024-04-01 Totals drift\nBy a cent.`,
};

for (const [name, log] of Object.entries(LOGS)) {
  test(`a log is read from ${name}`, () => {
    const { items, doubt } = readLog(log);
    const fixes = (fields) => [
      valuesOf(fields, "fix"),
      fields.map(({ value }) => value.match(FIXED_IN)),
    ];
    assert.deepEqual(
      items.map(({ date, title, fields }) => [date, title, `${fixes(fields)}`.includes("abc1234")]),
      [
        ["2024-03-05", "Prices hang", true],
        ["2024-04-01", "Totals drift", false],
      ],
    );
    assert.equal(doubt, null);
  });
}

const titlesOf = (log) => readLog(log).items.map(({ title }) => title);

test("a short title is not taken for the name of a field", () => {
  const log = "##\u00a0Rounding bug\nFix: abc1234\n## Ошибка кэша\nФикс: abc1235\n";
  assert.deepEqual(titlesOf(log), ["Rounding bug", "Ошибка кэша"]);
});

test("a defect in a format or a template is an entry", () => {
  const log = "## Date format\nFix: abc1234\n## 2024-03-05 Шаблон письма пуст\nФикс: abc1235\n";
  assert.deepEqual(titlesOf(log), ["Date format", "Шаблон письма пуст"]);
});

test("labels that come again mark entries in a language that bebug has no words of", () => {
  const entry = (title) => `## ${title}\n**Ursache:** keine Frist\n**Abhilfe:** eine Frist\n`;
  const log = `# Fehler\n## Über diese Datei\nText.\n${entry("Preise hängen")}${entry("Summe falsch")}`;
  assert.deepEqual(titlesOf(log), ["Preise hängen", "Summe falsch"]);
});

test("headings of one series are all entries, and a remark beside them is none", () => {
  const entry = (n) => `## BUG-${n} It broke\n**Symptom:** a hang\n`;
  const notes = "### Notes of 2024-03-05\n**Problem:** no logs\n### Notes of 2024-03-06\nCalm.\n";
  const log = `# Log\n## Next steps\nFix: more tests\n${[1, 2, 3, 4].map(entry).join("")}${notes}`;
  assert.deepEqual(
    titlesOf(log),
    [1, 2, 3, 4].map((n) => `BUG-${n} It broke`),
  );
});

test("a field is read to its end, however it wraps", () => {
  for (const field of [
    "**Symptom:** the call has one\nflaw: it waits since\n2024-03-05 for ever.",
    "- Symptom: the call has one\n  flaw: it waits since\n  2024-03-05 for ever.",
    "**Symptom**\n\nthe call has one flaw: it waits since 2024-03-05 for ever.",
  ]) {
    const [{ detail }] = readLog(`## Hang\n${field}\n\nFix: abc1234`).items;
    assert.equal(detail, "the call has one flaw: it waits since 2024-03-05 for ever.");
  }
});

test("what is passed over has its lines in the file, and a reason", () => {
  const log = `---\nowner: us\n---\n# Log\n## Why we keep it\nTo learn.\n## <date> <title>\nFix: hash
## 2024-03-05 Prices hang\nFix: abc1234\n~~~\n## 2024-04-01 Totals drift`;
  assert.deepEqual(
    readLog(log).passedOver.map(({ line, end, why }) => [line, end, why]),
    [
      [5, 6, "it has no date, and no field for a defect or a fix"],
      [7, 8, "it is a template"],
      [12, 12, "it stands in a code block or a comment"],
    ],
  );
});

const many = (line) => Array.from({ length: 12 }, (_, n) => line(n + 10)).join("\n\n");
const UNKNOWN = {
  "one heading with every entry's fields": `# Log\n## All\n${many((n) => `Problem: it broke ${n} times\nFix: a guard`)}`,
  "a dated heading above a plain list": `# Log\n## Known as of 2024-03-05\n${many((n) => `- It broke ${n} times`)}`,
  "a dated title": `# Log, last changed 2024-03-05\n${many((n) => `It broke ${n} times.`)}`,
  "a remark that has a field": `# Log\n## Remark\nWhat we list: escapes\n${many((n) => `## It broke ${n} times\nAnd nobody saw that it did.`)}`,
};

for (const [name, log] of Object.entries(UNKNOWN))
  test(`${name} is not taken for one entry`, () => assert.ok(readLog(log).doubt));
